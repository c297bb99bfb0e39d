// The results of `msdmd falsify`, as `--format json` prints them.
import type { Span } from "../../model/declaration.js";
import type { ContractMutation, FalsifierResult, Mutant, MutantStatus } from "../../model/mutation.js";
import type { TriedEdit } from "../../session/undoing/try-edit.js";

/** An edit was tried on the whole suite, and nothing was recorded. */
export interface EditReport extends TriedEdit {
  schemaVersion: 1;
  /** A test catches it, and no contract was asked for. */
  ok: boolean;
}

export interface FalsifyReport {
  schemaVersion: 1;
  /** The falsifier was caught, and either is not blunt or belongs to a contract that is verified all the same. */
  ok: boolean;
  id: string;
  /** Where the falsifier was recorded. */
  recorded: Span;
  /** What the checks made of it, and the verdict that all the contract's falsifiers give. Absent after Ctrl-C. */
  falsifier?: FalsifierResult;
  contract?: ContractMutation;
  /** Where the contract's own checks missed it: what the whole suite made of it. */
  others?: Pick<TriedEdit, "verdict" | "catchers">;
  /** With `--from-diff`: the files that still hold the edit. */
  revert: string[];
  notes: string[];
  /** The id of the receipt. `--from-diff` writes none, since the working tree is not what was tried. */
  receipt?: string;
}

export interface SuggestionReport {
  schemaVersion: 1;
  /** There is a candidate. */
  ok: boolean;
  id: string;
  /** The likeliest first. One is `untried` where it is far down the list, or would need `--allow`. */
  candidates: (Mutant & { status: MutantStatus | "untried" })[];
  notes: string[];
}

export interface RefreshReport {
  schemaVersion: 1;
  /** No falsifier is left stale or malformed. */
  ok: boolean;
  /** Each span is an edit's, in its falsifier's file, and `anchor` is where it applies. */
  refreshed: (Span & { id: string; anchor: Span })[];
  left: (Span & { id: string; message: string })[];
}
