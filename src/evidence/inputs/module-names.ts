// A new file can take over an import, or satisfy one that failed, while no loaded file changes.
// So a result also depends on which files bear the names that its modules have and import.
import { languageNameOf } from "../../languages/index.js";
import type { InputKey } from "../receipts/receipt.js";
import { nameOf, parentOf } from "./paths.js";

const PYTHON_IMPORT = /(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|[^\r\n#;]*)/gm;
const PYTHON_IMPORT_CALL = /\b(?:import_module|importorskip|find_spec|__import__)\(\s*["']([\w.]+)/g;
const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\n]+)["'`]/g;

/** The name that an import of this file ends in. Undefined for what is no module. */
export function nameKeyOf(file: string): InputKey | undefined {
  const language = languageNameOf(file);
  return language === "other" ? undefined : `${language}-name:${moduleNameOf(file)}`;
}

/** It may name too much, as with an import in a comment; that costs a rerun at worst. */
export function importedNameKeys(file: string, text: string): InputKey[] {
  if (languageNameOf(file) === "javascript") {
    return [...text.matchAll(JAVASCRIPT_IMPORT)]
      .filter((match) => !match[1]!.startsWith("node:"))
      .map((match): InputKey => `javascript-name:${moduleNameOf(match[1]!.replace(/\/$/, ""))}`);
  }
  return [...text.matchAll(PYTHON_IMPORT), ...text.matchAll(PYTHON_IMPORT_CALL)]
    .flatMap(
      ([, from = "", names = ""]) => `${from} ${names.replace(/\bas\s+\w+|#.*/g, "")}`.match(/\w+/g) ?? [],
    )
    .map((name): InputKey => `python-name:${name}`);
}

function moduleNameOf(path: string): string {
  const stem = nameOf(path).replace(/\.(?:py|[cm]?[jt]sx?)$/i, "");
  return stem === "index" || stem === "__init__" ? nameOf(parentOf(path)) : stem;
}
