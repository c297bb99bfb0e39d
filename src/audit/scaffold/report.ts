// The result of `msdmd scaffold`.
import type { Span } from "../../model/declaration.js";

export interface ScaffoldReport {
  schemaVersion: 1;
  /** No undeclared test was left without an entry. */
  ok: boolean;
  written: boolean;
  files: ScaffoldedFile[];
  left: LeftTest[];
}

export interface ScaffoldedFile {
  file: string;
  entries: ScaffoldEntry[];
  /** In unified form, with paths from the root. */
  diff: string;
}

export interface ScaffoldEntry {
  id: string;
  call: string;
}

/** A test that no entry could name. */
export interface LeftTest extends Span {
  name: string;
  reason: string;
  remedy: string;
}
