// Keeps secrets out of whatever is stored or reported. Every result, verdict and note passes through `redacted`.
import type { Tree } from "../project/tree.js";
import { secretFinder, type SecretSpan } from "./secrets/find.js";
import { knownSecrets } from "./secrets/known.js";

// === CONTRACTS ===
// id: secrets_never_kept
//   given: a failing check that prints a secret of the environment or of an env file, whole, shortened or encoded
//   then: neither the report nor the receipt holds it
//   class: safety
// === END CONTRACTS ===

/** These fields hold msdmd's own words, or names that the project declares, and programs go by them. */
const NAMES = new Set(
  "id file files proves outcome reason status cause check checks also receipt isolation environment notRunIn versions".split(
    " ",
  ),
);

export type Redact = (text: string) => string;

const redactors = new WeakMap<object, Redact>();

/** It looks for the secrets when it is first given a text, since most runs have none to show. */
export function redactorFor(tree: Pick<Tree, "root" | "paths">): Redact {
  if (!redactors.has(tree)) {
    let find: ((text: string) => SecretSpan[]) | undefined;
    redactors.set(tree, (text) => withoutSpans(text, (find ??= secretFinder(knownSecrets(tree)))(text)));
  }
  return redactors.get(tree)!;
}

/** A copy of plain data with each of its texts redacted, at any depth, so that a new field is covered by default. */
export function redacted<Value>(value: Value, redact: Redact): Value {
  if (typeof value === "string") return (value === "" ? value : redact(value)) as Value;
  if (Array.isArray(value)) return value.map((each: unknown) => redacted(each, redact)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => [
    key,
    NAMES.has(key) ? each : redacted(each, redact),
  ]);
  return Object.fromEntries(entries) as Value;
}

/** Spans are found in the original text, so that secrets which overlap leave nothing of each other. */
function withoutSpans(text: string, spans: SecretSpan[]): string {
  let [result, done] = ["", 0];
  for (const { from, to, name } of spans.sort((a, b) => a.from - b.from || b.to - a.to)) {
    if (from >= done) result += `${text.slice(done, from)}[redacted${name && ` ${name}`}]`;
    done = Math.max(done, to);
  }
  return result + text.slice(done);
}
