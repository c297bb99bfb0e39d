// What the text of a module names: the modules that it imports, the paths that it quotes, and volatile variables.
import { readFileSync } from "node:fs";
import { decode } from "../../project/decode.js";
import { volatileVariablesIn } from "../machine/variables.js";
import type { InputKey } from "../receipts/receipt.js";
import type { Disk } from "./disk.js";
import { importedNameKeys, nameKeyOf } from "./module-names.js";

const QUOTED = /["'`]([\w@.][\w@./-]{0,200})(?=["'`])/g;

export interface Mentions {
  /** Its own name, and those that it imports. */
  names: InputKey[];
  /** Each string that could be a relative path or a package's name. */
  quoted: string[];
  variables: string[];
}

const known = new WeakMap<Disk, Map<string, Mentions>>();

export function mentionsIn(module: string, disk: Disk): Mentions {
  const byModule = known.get(disk) ?? known.set(disk, new Map()).get(disk)!;
  if (!byModule.has(module)) {
    const text = textOf(module, disk);
    byModule.set(module, {
      names: text === "" ? [] : [nameKeyOf(module)!, ...importedNameKeys(module, text)],
      quoted: [...new Set([...text.matchAll(QUOTED)].map(([, each]) => each!))],
      variables: volatileVariablesIn(text),
    });
  }
  return byModule.get(module)!;
}

/** Empty for what cannot be read. */
export function textOf(path: string, disk: Disk): string {
  try {
    return disk.hashOf(path) === "special" ? "" : decode(readFileSync(`${disk.root}/${path}`)).text;
  } catch {
    return "";
  }
}
