// The tool to call before an edit: which promises are at stake in these files, and which checks guard them.
import { z } from "zod";
import { isUnder } from "../../../model/paths/folders.js";
import { splitKey } from "../../../evidence/receipts/receipt.js";
import { readLedger } from "../../../evidence/receipts/store.js";
import { requirementsOf } from "../../../model/declaration.js";
import type { ContractStatus } from "../../../model/reports/status.js";
import { requireRepository } from "../../../project/git/repository.js";
import type { Project } from "../../../session/reading/project.js";
import { MOST_NESTED, pageOf, worstFirst } from "../paging.js";
import { pathInRoot } from "../paths.js";
import { checkOf, contractOf, worstChecksFirst, worstContractsFirst } from "../items.js";
import type { Schemas } from "../schemas.js";
import type { AddTool } from "../tool.js";

/** Closest first. */
const TIES = [
  "declared-there",
  "falsifier-edits-it",
  "checked-there",
  "check-reads-it",
  "requires-one-at-stake",
] as const;

type Tie = (typeof TIES)[number];

export function addPromisesFor(add: AddTool, schemas: Schemas): void {
  add({
    name: "promises_for",
    description:
      "Call this before you edit: the promises at stake in these files, or in the working diff, with the checks that guard them. Executes nothing.",
    isReadOnly: true,
    input: {
      files: z
        .array(z.string())
        .optional()
        .describe("files or folders (default: those that differ from HEAD)"),
      ...schemas.pageRequest,
    },
    output: {
      filesLookedAt: z.number().describe("how many files of the project were named, or differ from HEAD"),
      unknownFiles: z.array(z.string()).describe("those of `files` that the project does not have"),
      checksNeverRun: z.number().describe("what these read is not known, so more promises may be at stake"),
      ...schemas.page(
        schemas.contract.extend({
          because: z.enum(TIES),
          checkCount: z.number(),
          checks: z.array(schemas.check).describe(`at most ${MOST_NESTED}`),
        }),
      ),
    },
    async work({ files, ...page }, { session }) {
      const named = (files ?? []).map((each) => pathInRoot(session.root, each));
      const paths = named.length > 0 ? named : uncommittedFiles(session.root);
      const [project, status] = [await session.project(), await session.status()];
      const ties = tiesTo(paths, project, status.contracts);
      const atStake = worstContractsFirst(status.contracts.filter((each) => ties.has(each.id)));
      const items = worstFirst(atStake, TIES, ({ id }) => ties.get(id)!).map((contract) => ({
        ...contractOf(contract),
        because: ties.get(contract.id)!,
        checkCount: contract.witnesses.length,
        checks: worstChecksFirst(contract.witnesses).slice(0, MOST_NESTED).map(checkOf),
      }));
      return {
        filesLookedAt: project.tree.paths.filter((file) => paths.some((path) => isUnder(file, path))).length,
        unknownFiles: named.filter((path) => !project.tree.paths.some((file) => isUnder(file, path))),
        checksNeverRun: status.totals.checks["not-run"],
        ...pageOf(items, page),
      };
    },
  });
}

function tiesTo(
  paths: string[],
  { root, falsifiers }: Project,
  contracts: ContractStatus[],
): Map<string, Tie> {
  const isThere = ({ file }: { file: string }): boolean => paths.some((path) => isUnder(file, path));
  const readers = checksThatRead(root, isThere);
  const ties = new Map<string, Tie>();
  const live = contracts.filter(({ deprecated }) => !deprecated);
  for (const contract of live) {
    const { id, witnesses } = contract;
    if (isThere(contract)) ties.set(id, "declared-there");
    else if (falsifiers.get(id)?.some((each) => [each, ...each.edits].some(isThere)))
      ties.set(id, "falsifier-edits-it");
    else if (witnesses.some(isThere)) ties.set(id, "checked-there");
    else if (witnesses.some(({ id: check, last }) => readers.has(`${last?.receipt} ${check}`)))
      ties.set(id, "check-reads-it");
  }
  const requiring = live.filter((each) => requirementsOf(each).length > 0);
  // A Map's iterator also visits what is added meanwhile, so this follows chains of any length.
  for (const id of ties.keys())
    for (const each of requiring)
      if (!ties.has(each.id) && requirementsOf(each).includes(id)) ties.set(each.id, "requires-one-at-stake");
  return ties;
}

/** Each as its receipt's id and its own. */
function checksThatRead(root: string, isThere: (place: { file: string }) => boolean): Set<string> {
  const readers = new Set<string>();
  for (const { id, inputs, results } of readLedger(root).receipts) {
    const holdsOne = inputs.map((group) =>
      Object.keys(group)
        .map(splitKey)
        .some(([kind, file]) => kind.endsWith("file") && isThere({ file })),
    );
    for (const result of results)
      if (result.inputs.some((index) => holdsOne[index])) readers.add(`${id} ${result.id}`);
  }
  return readers;
}

function uncommittedFiles(root: string): string[] {
  const { read, prefix } = requireRepository(root, "promises_for without `files`");
  const listing = read([
    "--no-optional-locks",
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "-uall",
    "--",
    prefix || ".",
  ]);
  return listing
    .split("\0")
    .flatMap((entry) => (entry === "" ? [] : entry.slice("XY ".length + prefix.length)));
}
