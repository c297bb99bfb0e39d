// Small functions, and a falsifier followed from one version of them to another.
import { followEdit } from "../../src/mutation/falsifiers/follow.js";

/** Today's text with the followed edit made, or undefined where the edit is not followed. */
export function broken(
  file: string,
  before: string | undefined,
  find: string,
  replace: string,
  after: string,
) {
  const edit = followEdit({ file, find, replace }, before, after);
  if (edit && after.split(edit.find).length !== 2) throw new Error(`not unique: ${edit.find}`);
  return edit && after.replace(edit.find, () => edit.replace);
}

export const python = (body: string, name = "ship") =>
  `def ${name}(order, user):\n${body.replace(/^/gm, "    ")}\n`;
export const javascript = (body: string) =>
  `export function ship(order, user) {\n${body.replace(/^/gm, "  ")}\n}\n`;
export const guarded = (condition: string) =>
  python(`if ${condition}:\n    raise Refused()\nreturn send(order)`);
