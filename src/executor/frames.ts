// Keeps the user's own stack frames, and gives each the text of its line.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Frame, Origin, Outcome } from "../model/outcome.js";
import { nearestHolding } from "../project/root.js";

const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|__pycache__|\.git|\.venv)(?:\/|$)/;
const MOST_FRAMES = 12;
const OWN_CODE = fileURLToPath(new URL(".", import.meta.url));

/** The path from the root, or undefined for what is outside the project or merely installed in it. */
export function projectPath(root: string, absolute: string): string | undefined {
  const path = repositoryPath(root, absolute);
  return path === ".." || path?.startsWith("../") ? undefined : path;
}

/** Like `projectPath`, for all that a child reports: a sibling package's files start with `../`. */
export function repositoryPath(root: string, absolute: string): string | undefined {
  const path = absolute.startsWith(`${root}/`)
    ? absolute.slice(root.length + 1)
    : relative(root, absolute) || ".";
  if (path.startsWith("..") && !`${absolute}/`.startsWith(`${topOf(root)}/`)) return undefined;
  return INSTALLED.test(path) ? undefined : path;
}

const tops = new Map<string, string>();

function topOf(root: string): string {
  if (!tops.has(root)) tops.set(root, nearestHolding(".git", root) ?? root);
  return tops.get(root)!;
}

export function withProjectFrames(outcome: Outcome, root: string): Outcome {
  if (outcome.status === "ERROR" && outcome.frames)
    return {
      ...outcome,
      frames: ownFrames(outcome.frames, root),
      ...(outcome.thrown && { thrown: { ...outcome.thrown, ...libraryMark(outcome.frames, root) } }),
    };
  if (outcome.status !== "FAIL") return outcome;
  const frames = ownFrames(outcome.assertion.frames, root);
  const message =
    outcome.assertion.message || `assertion failed${frames[0]?.source ? `: ${frames[0].source}` : ""}`;
  return {
    status: "FAIL",
    assertion: { ...outcome.assertion, ...libraryMark(outcome.assertion.frames, root), message, frames },
  };
}

function libraryMark([innermost]: Frame[], root: string): Origin {
  return innermost && !isOwn(innermost, root) ? { isFromLibrary: true } : {};
}

function isOwn({ file }: Frame, root: string): boolean {
  // A name such as `<frozen importlib._bootstrap>` is no file, and would be taken for one in the working directory.
  return !/^<.*>$/.test(file) && projectPath(root, file) !== undefined && !file.startsWith(OWN_CODE);
}

function ownFrames(frames: Frame[], root: string): Frame[] {
  return frames
    .filter((frame) => isOwn(frame, root))
    .slice(0, MOST_FRAMES)
    .map((frame) => {
      const source = lineOf(frame);
      return { ...frame, file: projectPath(root, frame.file)!, ...(source && { source }) };
    });
}

function lineOf({ file, line }: Frame): string | undefined {
  try {
    return readFileSync(file, "utf8")
      .split(/\r\n?|\n/)
      [line - 1]?.trim()
      .slice(0, 200);
  } catch {
    return undefined;
  }
}
