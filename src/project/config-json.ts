// Parses the text of msdmd.json, and says where and why it is not JSON.
import { UsageError } from "../model/usage-error.js";
import { CONFIG_FILE } from "./root.js";

export function parseJson(saved: string): unknown {
  // A tool that does not know the byte-order mark can add a second.
  const text = saved.replace(/^\uFEFF/, "");
  if (text.trim() === "") throw new UsageError(`${CONFIG_FILE} is empty; write {} for the defaults`);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    refuseStrayText(text);
    const cause = (error as Error).message.replace(/\s+/g, " ");
    const position = /position (\d+)/.exec(cause)?.[1];
    const place = position === undefined ? CONFIG_FILE : `${CONFIG_FILE}:${lineAt(text, Number(position))}`;
    throw new UsageError(`${place} is not JSON (${cause})`);
  }
  refuseRepeatedKeys(text);
  return data;
}

const STRAYS: [RegExp, string][] = [
  [/^(?:<{7}|={7}|>{7})/, "it has merge-conflict markers; resolve the conflict"],
  [/^(?:\/[/*]|#)/, "it has a comment; remove it"],
  [/^,/, "it has a trailing comma; remove it"],
  [/^['“”„‘’]/, "it has single or curly quotes; use straight double quotes"],
  [/^[\s\p{C}]/u, "it has a no-break space or an invisible character; retype the line"],
];

/** For text that is no token of JSON's, JSON.parse often gives no position, and shows nothing of what is invisible. */
function refuseStrayText(text: string): void {
  for (const { 1: stray, index } of text.matchAll(
    /"(?:[^"\\\n]|\\.)*"?|-?\d[-+.\dEe]*|true|false|null|(,(?=\s*[}\]])|[^{}[\]:, \t\r\n].{0,19})/gu,
  )) {
    if (stray === undefined) continue;
    const cause =
      STRAYS.find(([start]) => start.test(stray))?.[1] ??
      `it has ${JSON.stringify(stray)}; text goes in double quotes`;
    throw new UsageError(`${CONFIG_FILE}:${lineAt(text, index)} is not JSON: ${cause}`);
  }
}

/** JSON.parse keeps the last of two, which after a merge would drop settings in silence. */
function refuseRepeatedKeys(text: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (colon && open.at(-1)!.has(key!)) {
      throw new UsageError(`${CONFIG_FILE}:${lineAt(text, index)} gives ${key} twice; merge the two`);
    } else if (colon) open.at(-1)!.add(key!);
  }
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
