// Says which lines of a test file are registering a test, for a check whose test may be retitled on the way.
import type { CallTarget } from "../../model/graph.js";
import { framesOf } from "./thrown.js";

const DEEPEST_CALL = 24;

/** Call it while the test is being registered. The stack is formatted, so that the runner's source maps apply. */
export function registeringLines(file: string, targets: CallTarget[]): { lines?: number[] } {
  if (!targets.some((target) => target.type === "registration" && target.registration.wrappedAt)) return {};
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = DEEPEST_CALL;
  const frames = framesOf(String(new Error().stack));
  Error.stackTraceLimit = stackTraceLimit;
  return { lines: frames.filter((frame) => frame.file === file).map(({ line }) => line) };
}
