// The Python reader.
import { lineFinder } from "../../../parser/regions.js";
import type { Reader } from "../../reading.js";
import { definitionsOf } from "./definitions.js";
import { doctestsIn, withDoctests } from "./doctests.js";
import { moduleOf, type PythonModule } from "./imports.js";
import { pythonOutline } from "./outline.js";
import { tokenize } from "./tokenizer.js";

export const readPython: Reader = (text, file) => {
  const { statements, regions, fault } = tokenize(text);
  const module = (): PythonModule => moduleOf(text, statements, definitionsOf(text, statements));
  return {
    regions: () => regions,
    outline: (surroundings) =>
      withDoctests(pythonOutline(module(), file, surroundings), doctestsIn(text, statements), file),
    exports: module,
    fault: fault && { line: lineFinder(text)(fault.offset), message: fault.message },
  };
};
