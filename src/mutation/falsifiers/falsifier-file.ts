// What reading one file of falsifiers gives.
import type { Falsifier } from "../../model/mutation.js";

export interface FalsifierFile {
  file: string;
  /** The id that its name spells, whether or not a contract has it. */
  contract: string;
  /** Empty where there is a fault. */
  falsifiers: Falsifier[];
  fault?: FalsifierFault;
}

export interface FalsifierFault {
  line: number;
  /** Follows the file's name in a sentence. */
  message: string;
  remedy: string;
  /** It holds no entry, so recording one loses nothing. */
  isEmpty?: true;
}
