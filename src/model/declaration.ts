// What CONTRACTS and CHECKS blocks declare, and how their values are read.
export interface Span {
  /** Relative to the project root, with forward slashes. */
  file: string;
  line: number;
}

export interface Declaration extends Span {
  id: string;
  /** Every field but `id`, by lower-case name. */
  fields: Record<string, string>;
}

/** The convention's word for "not known yet". */
export const UNKNOWN = "hmmm";

export const FIELDS = {
  CONTRACTS: { required: ["given", "then"], optional: ["class", "requires", "since", "deprecated"] },
  CHECKS: { required: ["proves", "call", "mutates", "cleanup"], optional: ["requires", "timeout"] },
} as const;

export type BlockName = keyof typeof FIELDS;

export function isUnknown(value: string | undefined): boolean {
  return value?.toLowerCase() === UNKNOWN;
}

/** The distinct items of a comma-separated value. */
export function listOf(value: string | undefined): string[] {
  if (!value) return [];
  if (!value.includes(",")) return [value];
  return [...new Set(value.split(",").map((item) => item.trim()))].filter(Boolean);
}

/** A contract's required contracts, or a check's host capabilities. */
export function requirementsOf({ fields }: Declaration): string[] {
  return listOf(fields["requires"]).filter((name) => name.toLowerCase() !== "none" && !isUnknown(name));
}

export function provenBy(check: Declaration): string[] {
  return listOf(check.fields["proves"]);
}

export function isDeprecated({ fields }: Declaration): boolean {
  const value = fields["deprecated"];
  return !!value && !/^(false|no|none|never|0|hmmm)$/i.test(value);
}

/** The check's own timeout in seconds, if it gives a usable one. */
export function timeoutOf({ fields }: Declaration): number | undefined {
  const value = fields["timeout"] ?? "";
  return /^(\d+(\.\d*)?|\.\d+)$/.test(value) && Number(value) > 0 ? Number(value) : undefined;
}
