// Keeps the user's own stack frames, and gives each the text of its line.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Frame, Outcome } from "../model/outcome.js";

const MOST_FRAMES = 12;
const OWN_CODE = fileURLToPath(new URL(".", import.meta.url));

/** The path from the root, or undefined for what is outside the project or merely installed in it. */
export function projectPath(root: string, absolute: string): string | undefined {
  if (absolute === root) return ".";
  if (!absolute.startsWith(`${root}/`)) return undefined;
  const path = absolute.slice(root.length + 1);
  return /(?:^|\/)(?:node_modules|site-packages|__pycache__|\.git|\.venv)(?:\/|$)/.test(path)
    ? undefined
    : path;
}

export function withProjectFrames(outcome: Outcome, root: string): Outcome {
  if (outcome.status === "ERROR" && outcome.frames)
    return { ...outcome, frames: ownFrames(outcome.frames, root) };
  if (outcome.status !== "FAIL") return outcome;
  const frames = ownFrames(outcome.assertion.frames, root);
  const message =
    outcome.assertion.message || `assertion failed${frames[0]?.source ? `: ${frames[0].source}` : ""}`;
  return { status: "FAIL", assertion: { ...outcome.assertion, message, frames } };
}

function ownFrames(frames: Frame[], root: string): Frame[] {
  return frames
    .filter(({ file }) => projectPath(root, file) !== undefined && !file.startsWith(OWN_CODE))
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
