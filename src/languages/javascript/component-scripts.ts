// Finds the scripts of a single-file component: its front matter, and its script elements.
export interface Script {
  start: number;
  end: number;
  /** The extension of a file that holds the same kind of code. */
  extension: "ts" | "tsx";
}

const FRONT_MATTER = /^(\s*---[ \t]*\n)([^]*?)^---/my;
/** An attribute may hold a ">", as in `generic="T extends Array<string>"`. A script in a comment is none. */
const SCRIPT = /<!--[^]*?-->|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'>])*(?<!\/)>)([^]*?)<\/script\s*>/gi;

/** In the order of the text. */
export function scriptsIn(text: string): Script[] {
  const [matter = "", opening = "", code] = new RegExp(FRONT_MATTER).exec(text) ?? [];
  const scripts: Script[] =
    code === undefined ? [] : [{ start: opening.length, end: opening.length + code.length, extension: "ts" }];
  for (const { 1: tag, 2: body = "", index } of text.slice(matter.length).matchAll(SCRIPT)) {
    if (tag === undefined) continue;
    const start = matter.length + index + tag.length;
    scripts.push({
      start,
      end: start + body.length,
      extension: /\blang=["']?[jt]sx/.test(tag) ? "tsx" : "ts",
    });
  }
  return scripts;
}
