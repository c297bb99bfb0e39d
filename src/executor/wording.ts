// The words in which the executor tells of times, exits and a model's steps.
import type { Exit } from "../model/execution.js";
import type { ModelSequence } from "./ride/log.js";

export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(3))} s`;
}

export function describeExit({ code, signal }: Exit): string {
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}

/** Lines to add to a message, or nothing where no model was running. */
export function describeSteps(sequence: ModelSequence | undefined): string {
  if (!sequence || sequence.taken === 0) return "";
  const { label, steps, taken } = sequence;
  const first = taken - steps.length + 1;
  const earlier = steps.slice(0, -1).map((step, at) => `\n  ${first + at}. ${step}`);
  return `\n${label}\nactive step: ${taken}. ${steps.at(-1)}${earlier.length > 0 ? `\nsteps before it:${earlier.join("")}` : ""}`;
}
