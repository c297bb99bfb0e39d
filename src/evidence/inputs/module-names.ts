// A new file can take over an import, or satisfy one that failed, while no loaded file changes.
// So a result also depends on which files bear the names that its modules have and import.
import { languageOf } from "../../languages/index.js";
import type { InputKey } from "../receipts/receipt.js";

/** Undefined for what is no module. */
export function nameKeyOf(file: string): InputKey | undefined {
  const language = languageOf(file);
  return language?.inputs && `${language.name}-name:${language.inputs.moduleNameOf(file)}`;
}

export function importedNameKeys(file: string, text: string): InputKey[] {
  const language = languageOf(file);
  return language?.inputs?.importedNames(text).map((name): InputKey => `${language.name}-name:${name}`) ?? [];
}

export function isModule(file: string): boolean {
  return !!languageOf(file)?.inputs;
}
