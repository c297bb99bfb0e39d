// Replaces configured secrets by numbered placeholders, and puts literal ones back.
import { inspect } from "node:util";
import { ModelError } from "../errors.js";

/** Text that must not be stored: the secret itself, or a pattern that finds it. */
export type Secret = string | RegExp;

export interface Censor {
  redact(text: string): string;
  /** What a pattern hid cannot be restored, and stays a placeholder. */
  restore(text: string): string;
}

const PLACEHOLDER = /\[secret (\d+)\]/g;

export function censorOf(secrets: readonly Secret[] = []): Censor {
  const finders = secrets.map(finderOf);
  return {
    redact(text) {
      if (finders.length === 0) return text;
      // Spans are found in the original text, so that secrets which overlap leave nothing of each other.
      const spans = finders
        .flatMap((finder, index) =>
          [...text.matchAll(finder)].map((hit) => ({
            from: hit.index,
            to: hit.index + hit[0].length,
            index,
          })),
        )
        .sort((a, b) => a.from - b.from || b.to - a.to);
      let [redacted, done] = ["", 0];
      for (const { from, to, index } of spans) {
        if (to <= done || to === from) continue;
        redacted += `${text.slice(done, Math.max(done, from))}[secret ${index + 1}]`;
        done = to;
      }
      return redacted + text.slice(done);
    },
    restore: (text) =>
      text.replace(PLACEHOLDER, (placeholder, number: string) => {
        const secret = secrets[Number(number) - 1];
        return typeof secret === "string" ? secret : placeholder;
      }),
  };
}

function finderOf(secret: Secret, index: number): RegExp {
  if (secret instanceof RegExp) return new RegExp(secret, `${secret.flags.replace(/[gy]/g, "")}g`);
  // An unset environment variable must not quietly turn redaction off.
  if (typeof secret !== "string" || secret === "") throw new ModelError(`secret ${index + 1} is empty`);
  const spellings = [
    inspect(secret, { breakLength: Infinity, maxStringLength: null }).slice(1, -1),
    JSON.stringify(secret).slice(1, -1),
    Buffer.from(secret).toString("latin1"),
    secret,
  ];
  return new RegExp(spellings.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
}
