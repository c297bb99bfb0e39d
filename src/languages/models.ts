// What `msdmd pretense` asks of a language in which models can be written.
import type { Span } from "../model/declaration.js";

export interface ModelRules {
  /** Loaded on demand, since it needs the language's parser. */
  open(): Promise<ModelReader>;
}

export interface ModelReader {
  /** Executes nothing. The text has \n line ends. */
  witnessesIn(file: string, text: string): FileWitnesses;
  /** An expression, in the scope of the witness's file, for a function that fuzzes it and writes the result as JSON. */
  fuzzingCall(name: string, sizes: FuzzSizes, resultFile: string): string;
  /** Why the coverage of this witness cannot be measured, if it cannot. */
  coverageObstacle(witness: FoundWitness): string | undefined;
  /** The variables that make a process record its coverage in the folder. */
  coverageEnvironment(folder: string): NodeJS.ProcessEnv;
  /** The coverage of those of the files that were loaded and are no models themselves. */
  coverageIn(folder: string, root: string, files: readonly string[]): FileCoverage[];
}

export interface FuzzSizes {
  runs?: number | undefined;
  steps?: number | undefined;
}

export interface FoundWitness extends Span {
  /** The variable that holds it. */
  id: string;
  framework: string | undefined;
}

export interface FileWitnesses {
  witnesses: FoundWitness[];
  /** Why the file cannot be parsed. */
  loadErrors: (Span & { message: string })[];
  /** One for each witness that cannot be run. */
  notes: string[];
}

export interface FileCoverage {
  file: string;
  statements: number;
  covered: number;
  /** The lines on which a statement starts that never ran. */
  missed: number[];
}
