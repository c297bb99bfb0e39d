// Puts values and calls into words, for reports.
import { inspect, types } from "node:util";

const ONE_LINE = { depth: 8, breakLength: Infinity, compact: true, maxStringLength: null } as const;

export function show(value: unknown): string {
  if (!isError(value)) return inspect(value, ONE_LINE);
  const { code } = value as { code?: unknown };
  return `${className(value)}${code === undefined ? "" : ` [${String(code)}]`}${value.message && `: ${value.message}`}`;
}

export function showCall(operation: string, args: readonly unknown[]): string {
  return `${operation}(${args.map(show).join(", ")})`;
}

export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

export function className(value: unknown): string {
  return typeof value === "object" && value !== null ? (value.constructor?.name ?? "Object") : typeof value;
}

/** Shown as the given text, wherever it is nested. */
export class Verbatim {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  [inspect.custom](): string {
    return this.text;
  }
}
