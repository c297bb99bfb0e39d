// Reads the points of a tap test into an outcome.
import { resolve } from "node:path";
import { skipped } from "../../../child/javascript/testing/registering.js";
import { framesOf } from "../../../child/javascript/thrown.js";
import type { Outcome } from "../../../model/outcome.js";

export interface Point {
  ok: boolean;
  name?: string;
  skip?: unknown;
  todo?: unknown;
  diag?: {
    diff?: string;
    stack?: string;
    tapCaught?: string;
    type?: string;
    expired?: unknown;
    code?: string;
    at?: { fileName?: string; lineNumber?: number };
  } | null;
}

export interface TapResults {
  ok: boolean;
  plan?: { skipReason?: string };
}

/** What was seen of a test while it ran. */
export interface Course {
  /** Its own and those of its subtests. */
  points: Point[];
  /** The name of the first of its own points that failed, which may stand for a whole subtest. */
  firstFailed?: string | undefined;
  hasStarted: boolean;
  /** Its function has returned, and any promise from it has been fulfilled. */
  isSettled: boolean;
  hasPlan: boolean;
  /** What its function threw, or returned in place of running. */
  objection?: Outcome | undefined;
}

const UNMET_PLAN = "the plan was not met";
const FAILED_AFTERWARDS: Outcome = {
  status: "ERROR",
  reason: "exception",
  message: "every assertion held, but tap failed the test, as it does when a hook throws; see its output",
};
const UNFINISHED = /^test unfinished|^child test left in queue/;

export function outcomeOfCourse(course: Course, results: TapResults | undefined): Outcome {
  const { points, hasStarted, isSettled, hasPlan, objection } = course;
  const failed = points.find(({ ok, todo, skip }) => !ok && !todo && !skip);
  const passedOver = points.find((point) => point.todo || (point.skip && !isFilterSkip(point.skip)));
  if (!hasStarted)
    return { status: "ERROR", reason: "load", message: "a hook failed before the test could start" };
  if (hasPlan && isSettled && UNFINISHED.test(failed?.name ?? ""))
    return outcomeOfPoint({ ...failed!, name: UNMET_PLAN });
  if (failed && !(failed.diag?.tapCaught && objection)) return outcomeOfPoint(failed, course.firstFailed);
  if (objection) return objection;
  if (!results?.ok) return hasPlan ? outcomeOfPoint({ ok: false, name: UNMET_PLAN }) : FAILED_AFTERWARDS;
  if (passedOver) return skipped(`"${passedOver.name}" is marked skip or todo`);
  return results.plan?.skipReason ? skipped(results.plan.skipReason) : { status: "PASS" };
}

/** The reason that tap gives where `--grep` or `--only` leaves a test out. */
export function isFilterSkip(reason: unknown): boolean {
  return typeof reason === "string" && /^filter(?: out)?: /.test(reason);
}

export function isUncaught({ diag }: Point): boolean {
  return /^un(?:caught|handled)/.test(diag?.tapCaught ?? "");
}

function outcomeOfPoint(point: Point, subtest = point.name): Outcome {
  const { name = "not ok", diag } = point;
  const frames = framesAt(point);
  if (diag?.expired)
    return { status: "ERROR", reason: "timeout", message: "tap's own timeout expired", frames };
  if (UNFINISHED.test(name))
    return { status: "ERROR", reason: "crash", message: "it never settled, or never called t.end()", frames };
  if (isUncaught(point))
    return { status: "ERROR", reason: "crash", message: `${diag!.tapCaught}: ${name}`, frames };
  const isException = !!diag?.tapCaught && diag.code !== "ERR_ASSERTION" && diag.type !== "AssertionError";
  return {
    status: "FAIL",
    assertion: {
      message: subtest === point.name ? name : `"${subtest}": ${name}`,
      frames,
      ...sidesOf(diag?.diff),
      ...(isException && { byException: true }),
    },
  };
}

/** tap keeps a diff, and not the values. */
function sidesOf(diff: string | undefined): { expected: string; actual: string } | undefined {
  const lines = diff
    ?.trimEnd()
    .split("\n")
    .filter((line) => !/^(?:--- |\+\+\+ |@@)/.test(line));
  const without = (sign: string): string =>
    lines!.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join("\n");
  return lines && { expected: without("+"), actual: without("-") };
}

export function framesAt({ diag }: Point): ReturnType<typeof framesOf> {
  // tap's stacks have relative paths and no "at".
  const stack = (diag?.stack ?? "").replace(
    /^(.*\()?(.+?:\d+:\d+\)?)$/gm,
    (_line, name = "", place: string) => `  at ${name}${place.startsWith("file:") ? place : resolve(place)}`,
  );
  const frames = framesOf(stack);
  const { fileName, lineNumber } = diag?.at ?? {};
  return frames.length === 0 && fileName && lineNumber
    ? [{ file: resolve(fileName), line: lineNumber }]
    : frames;
}
