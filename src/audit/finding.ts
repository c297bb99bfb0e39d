// Makes gaps and warnings, whose message always starts with what it is about.
import type { Span } from "../model/declaration.js";
import type { Finding } from "../model/graph.js";

export function finding<Kind extends string>(
  kind: Kind,
  { id, file, line }: Span & { id: string },
  what: string,
  remedy: string,
  detail?: string,
): Finding<Kind> {
  return { kind, id, file, line, message: `${id} ${what}`, remedy, ...(detail !== undefined && { detail }) };
}
