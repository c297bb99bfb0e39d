// Renders the HTML report of an open project, and writes no file.
import { gapFinder } from "../../evidence/rungs.js";
import { type PageOptions, statusPage, unfinishedPage } from "../../formats/html/document.js";
import type { Rung } from "../../model/rung.js";
import type { Session } from "../../session/session.js";
import { originOf } from "./origin.js";

export interface RenderOptions extends PageOptions {
  /** Where the page will be saved. That file is no uncommitted change. */
  out?: string | undefined;
}

export type RenderedPage = { html: string; rung: Rung } | { html: string; error: unknown };

/** Never rejects: where there is no verdict, the page says why. */
export async function renderPage(session: Session, options: RenderOptions = {}): Promise<RenderedPage> {
  try {
    const status = await session.status();
    const origin = originOf(session.root, options.out);
    return { html: statusPage(status, gapFinder(status.gaps), origin, options), rung: status.rung };
  } catch (error) {
    return { html: failurePage(session.root, error, options), error };
  }
}

export function failurePage(root: string, error: unknown, options: RenderOptions = {}): string {
  const message = error instanceof Error ? error.message : String(error);
  return unfinishedPage(message, originOf(root, options.out), options);
}
