// The user's job: one HTML page of the project's promises and their evidence.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import { STATE_FOLDER } from "../../evidence/state-folder.js";
import { isOwnPage } from "../../formats/recognize.js";
import type { Rung } from "../../model/rung.js";
import { checkOutput, saveOutput } from "../../output/save-output.js";
import { findRoot } from "../../project/root.js";
import { Session } from "../../session/session.js";
import { failurePage, renderPage } from "./render-page.js";

// === CONTRACTS ===
// id: failed_report_leaves_no_old_page
//   given: an earlier page, and an msdmd report that fails or has a mistyped flag
//   then: the page says that there is no verdict, and when it was made
//   class: evidence
// === END CONTRACTS ===

const UNFINISHED = "this report has not finished: it is still being made, or it was killed";

/** Saves the page, and resolves to the project's rung. */
export async function writePage(requestedRoot: string | undefined, out: string): Promise<Rung> {
  checkOutput(out);
  let root = resolve(requestedRoot ?? ".");
  try {
    const session = Session.open(requestedRoot);
    root = session.root;
    // Among the project's files the page may be an input of some check, so there it must not change yet.
    const isAmongProjectFiles =
      resolve(out).startsWith(root + sep) && !resolve(out).split(sep).includes(STATE_FOLDER);
    if (!isAmongProjectFiles) withdrawPage(out, root, UNFINISHED);
    const page = await renderPage(session, { out });
    if ("error" in page) throw page.error;
    saveOutput(out, page.html);
    return page.rung;
  } catch (error) {
    if (!withdrawPage(out, root, error)) saveOutput(out, failurePage(root, error, { out }));
    throw error;
  }
}

/** For a command line that was refused. `--out` itself may be the mistyped flag, so every word is looked at. */
export function withdrawNamedPages(argv: string[], message: string): void {
  for (const word of argv) withdrawPage(word.replace(/^-[\w-]*=/, ""), findRoot(undefined), message);
}

/** Replaces an earlier page by one that gives no verdict, and says whether it did. */
function withdrawPage(out: string, root: string, error: unknown): boolean {
  try {
    if (!statSync(out).isFile() || !isOwnPage(readFileSync(out, "utf8"))) return false;
    // In place and not by renaming a draft, which a full disk or a read-only folder would refuse.
    writeFileSync(out, failurePage(root, error, { out }));
    return true;
  } catch {
    return false;
  }
}
