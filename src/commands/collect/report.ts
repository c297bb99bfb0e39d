// The convention's collection point: every block's entries in one value. Other tools read it, so its shape is theirs.
import type { Finding } from "../../model/graph.js";

export const BLOCK_NAMES = [
  "BOUNDARIES",
  "CAPABILITIES",
  "CHECKS",
  "CONTRACTS",
  "DEPENDENCIES",
  "DOCS",
  "FRONTEND_META",
  "LLMS",
  "MODULE_BUILD",
  "OWNERS",
  "RATIOS",
];

export interface Collection {
  repo: string;
  declarations: CollectedEntry[];
  /** Files that lack a block which every file is expected to have. Not the audit's gaps. */
  gaps: { file: string; missing: string[] }[];
  edges: { from: string; to: string; kind: string; source_block: string; source_id: string }[];
  source_commit?: string;
}

export interface CollectedEntry {
  file: string;
  block: string;
  id: string;
  fields: Record<string, string>;
}

export interface CollectReport {
  collection: Collection;
  /** Blocks and files that could not be read whole, so the collection may lack entries. */
  faults: Finding<string>[];
  /** Lines within blocks that belong to no field. */
  warnings: Finding<string>[];
}
