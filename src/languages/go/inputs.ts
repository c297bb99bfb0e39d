// Which files can change the result of a Go check. go.mod and go.sum count as any tracked file does.
import { posix } from "node:path";
import type { InputRules } from "../inputs.js";

export const inputs: InputRules = {
  // A package is all the files of its folder, so a new one there changes it.
  moduleNameOf: (file) => posix.dirname(file),
  // The go command itself says which packages a test is built from.
  importedNames: () => [],
};
