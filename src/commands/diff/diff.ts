// The user's job: compare two receipts.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { rewordedContracts } from "../../audit/against/contracts.js";
import { compareReceipts } from "./compare.js";
import { isReceiptId } from "../../evidence/receipts/id.js";
import {
  listReceipts,
  readReceipt,
  RECEIPTS_FOLDER,
  type StoredFile,
} from "../../evidence/receipts/store.js";
import type { DiffReport } from "./report.js";
import type { Receipt } from "../../evidence/receipts/receipt.js";
import { UsageError } from "../../model/usage-error.js";
import { findRoot } from "../../project/root.js";

const FROM_NEWEST = ["latest", "previous"];
const MOST_NAMED = 5;

/** Each is a receipt's file, its id or a part that only it has, `latest` or `previous`. */
export function diff(earlier: string, later: string, requestedRoot: string | undefined): DiffReport {
  const root = findRoot(requestedRoot);
  const stored = [...new Map(listReceipts(root).map((each) => [each.id, each])).values()];
  const open = (name: string): Receipt => {
    const path = pathOf(name, root, stored);
    const read = readReceipt(path);
    if (read && "id" in read) return read;
    throw new UsageError(`cannot use the receipt ${path}: ${read?.message ?? "it is gone"}`);
  };
  const [before, after] = [open(earlier), open(later)];
  return {
    ...compareReceipts(before, after),
    reworded: rewordedContracts(before.declared.contracts, after.declared.contracts),
  };
}

function pathOf(name: string, root: string, stored: StoredFile[]): string {
  const age = FROM_NEWEST.indexOf(name);
  const file = age < 0 ? [resolve(name), resolve(root, name)].find(existsSync) : undefined;
  if (file !== undefined) return file;
  const matches =
    age < 0
      ? stored.filter(({ id }) => id.includes(name))
      : stored.filter(({ id }) => isReceiptId(id)).slice(age, age + 1);
  if (matches.length === 1) return join(root, matches[0]!.file);
  const idsOf = (files: StoredFile[]): string =>
    files
      .slice(0, MOST_NAMED)
      .map(({ id }) => id)
      .join(", ");
  if (matches.length > 1)
    throw new UsageError(`"${name}" is part of several receipts' ids: ${idsOf(matches)}`);
  const known = stored.length > 0 ? `the newest are ${idsOf(stored)}` : "`msdmd run` writes one";
  throw new UsageError(`there is no receipt "${name}" in ${RECEIPTS_FOLDER}; ${known}`);
}
