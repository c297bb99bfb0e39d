// The user's job: record an edit that breaks a promise, and learn at once whether its checks catch it.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type Declaration, isDeprecated } from "../../model/declaration.js";
import type { ContractMutation, Falsifier } from "../../model/mutation.js";
import { didYouMean } from "../../model/lists/nearest.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { faultOf } from "../../mutation/falsifiers/gaps.js";
import { normalise } from "../../parser/lines.js";
import { overlaid } from "../../project/tree.js";
import { workingTree } from "../../project/working-tree.js";
import { type Project, readProject } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { mutate } from "../mutate/mutate.js";
import { type TrialOptions, tryContracts } from "../../session/trials/try-contracts.js";
import { unstagedEdit } from "./from-diff.js";
import { editsOfMutant } from "./from-mutant.js";
import { recordFalsifier, type WrittenEdit } from "./record.js";
import type { FalsifyReport } from "./report.js";

// === CONTRACTS ===
// id: missed_falsifier_is_recorded
//   given: falsify with an edit that the contract's checks miss
//   then: it exits 1, the falsifier is recorded, and no source file has changed
//   class: evidence
// === END CONTRACTS ===

export type FalsifyRequest = {
  id: string;
  why?: string | undefined;
  also?: string[] | undefined;
  raises?: string | undefined;
} & (
  | { edits: WrittenEdit[] }
  /** The working tree's unstaged changes: to `files`, or else to every source and data file. */
  | { fromDiff: true; files?: string[] }
  | { mutant: string }
);

export async function falsify(
  session: Session,
  request: FalsifyRequest,
  options: TrialOptions = {},
): Promise<FalsifyReport> {
  const { id, also = [], raises } = request;
  const working = await session.project();
  const inProject = (path: string): string => fromRoot(path, working.root);
  const diff = "fromDiff" in request ? unstagedEdit(working, request.files?.map(inProject) ?? []) : undefined;
  const cleanProject = (): Promise<Project> =>
    diff ? readProject(overlaid(workingTree(working.root), diff.overlay)) : session.project();
  const before = await cleanProject();
  const contract = contractNamed(id, before);
  const found =
    "edits" in request
      ? request
      : "mutant" in request
        ? await editsOfMutant(request.mutant, contract, before)
        : diff!;
  const why = request.why?.trim() || ("edits" in request ? "" : found.why);
  if (!why) throw new UsageError("say how the edit breaks the promise, with --why TEXT");
  const edits = found.edits.map(({ file, find, replace }) => ({
    file: inProject(file),
    find: normalise(find),
    replace: normalise(replace),
  }));
  refuseFaults({ also, edits }, before);

  const recorded = await recordFalsifier(before, id, { why, edits, also, raises: raises?.trim() });
  session.update([{ file: recorded.file }]);
  const after = await cleanProject();
  if (!after.falsifiers.has(id))
    throw new UsageError(
      `${recorded.file} is written, but git ignores it, so msdmd does not read it; stop ignoring it`,
    );
  const tried: { contracts: ContractMutation[]; notes: string[]; receipt?: string } = diff
    ? await tryContracts(after, [contractNamed(id, after)], {
        ...options,
        quick: true,
        overlay: diff.overlay,
      }).then(({ concluded, notes }) => ({ contracts: concluded.map(({ verdict }) => verdict), notes }))
    : await mutate(session, { ...options, select: [id], quick: true });
  const verdict = tried.contracts.find((each) => each.id === id);
  const result = verdict?.falsifiers?.find(({ line }) => line === recorded.line);
  const unworded = request.why?.trim()
    ? []
    : [`its \`why\` only repeats the edit; say in ${recorded.file} how it breaks the promise`];
  return {
    schemaVersion: 1,
    ok: result?.status === "caught" && (result.blunt === undefined || verdict!.verified),
    id,
    recorded,
    ...(verdict && result && { falsifier: result, contract: verdict }),
    revert: [...(diff?.overlay.keys() ?? [])],
    notes: [...(diff?.notes ?? []), ...unworded, ...tried.notes],
    ...(tried.receipt !== undefined && { receipt: tried.receipt }),
  };
}

export function contractNamed(id: string, { graph }: Project): Declaration {
  const contract = graph.contracts.find((each) => each.id === id);
  if (contract && !isDeprecated(contract)) return contract;
  if (contract) throw new UsageError(`${id} is deprecated, and needs no falsifier`);
  const proves = graph.checks.find((check) => check.id === id)?.fields["proves"];
  const hint = proves
    ? `; that check proves ${proves}`
    : didYouMean(
        id,
        graph.contracts.map((each) => each.id),
      );
  throw new UsageError(`no contract has the id "${id}"${hint}`);
}

function refuseFaults({ also, edits }: { also: string[]; edits: WrittenEdit[] }, project: Project): void {
  if (edits.length === 0 || edits.some(({ find }) => find === ""))
    throw new UsageError("--find needs the text to replace");
  if (edits.some(({ find, replace }) => find === replace))
    throw new UsageError("--replace is the same as --find, so the edit changes nothing");
  const draft: Pick<Falsifier, "also" | "edits" | "line"> = {
    also,
    line: 1,
    edits: edits.map((edit) => ({ ...edit, line: 1 })),
  };
  const fault = faultOf(
    draft,
    new Map(project.graph.contracts.map((each) => [each.id, each])),
    new EditableFiles(project),
  );
  if (fault) throw new UsageError(`nothing was recorded: the falsifier ${fault.message}; ${fault.remedy}`);
}

/** A path counts from the root, else from the working directory. */
function fromRoot(path: string, root: string): string {
  const typed = path.replaceAll("\\", "/");
  const absolute = [resolve(root, typed), resolve(typed)].find(existsSync);
  return relative(root, absolute === undefined ? resolve(root, typed) : realpathSync(absolute));
}
