// Gives a place to what keeps a whole project from being read, such as a broken msdmd.json.
import { BASELINE_FILE } from "../model/baseline.js";
import type { Finding } from "../model/graph.js";
import { CONFIG_FILE } from "../project/root.js";

export function faultFinding(error: unknown): Finding<string> {
  const message = messageOf(error);
  const file = message.replace(/^cannot read /, "").startsWith(BASELINE_FILE) ? BASELINE_FILE : CONFIG_FILE;
  const line = message.startsWith(file) ? /^:(\d+) /.exec(message.slice(file.length))?.[1] : undefined;
  const key = (/unknown key "(.*?)"/.exec(message) ??
    /^\S+: (?:[\w-]+\.)*([a-z]\w*)(?:\.\d+)? must /i.exec(message))?.[1];
  return {
    kind: "unreadable-project",
    id: file,
    file,
    line: Number(line ?? 1),
    message,
    remedy: "nothing is audited until this is mended",
    ...(key !== undefined && { detail: key }),
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
