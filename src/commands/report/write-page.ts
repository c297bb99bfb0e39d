// The user's job: one HTML page of the project's promises and their evidence.
import { basename } from "node:path";
import { gapFinder } from "../../evidence/rungs.js";
import type { Rung } from "../../model/rung.js";
import { findRoot } from "../../project/root.js";
import { statusPage, unfinishedPage } from "../../formats/html/document.js";
import { saveOutput } from "../../output/save-output.js";
import { Session } from "../../session/session.js";

/** Saves the page, and resolves to the project's rung. */
export async function report(root: string | undefined, out: string): Promise<Rung> {
  let standing;
  try {
    standing = await Session.open(root).status();
  } catch (error) {
    saveOutput(out, unfinishedPage(error instanceof Error ? error.message : String(error)));
    throw error;
  }
  const setting = {
    project: basename(findRoot(root)),
    madeAt: new Date().toISOString(),
    gapsTouching: gapFinder(standing.gaps),
  };
  saveOutput(out, statusPage(standing, setting));
  return standing.rung;
}
