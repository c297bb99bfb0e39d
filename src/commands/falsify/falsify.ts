// The user's job: record an edit that breaks a promise, and learn at once whether its checks catch it.
import { type Declaration, isDeprecated, type Span } from "../../model/declaration.js";
import { didYouMean } from "../../model/lists/nearest.js";
import type { ContractMutation } from "../../model/mutation.js";
import { UsageError } from "../../model/usage-error.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { type TrialOptions, tryContracts } from "../../session/trials/try-contracts.js";
import type { SuiteOptions } from "../../session/undoing/job.js";
import { tryEdit } from "../../session/undoing/try-edit.js";
import { mutate } from "../mutate/mutate.js";
import { editsOfMutant } from "./from-mutant.js";
import { type GivenEdit, type OpenedEdit, openEdit, refuseFaults } from "./given-edit.js";
import { recordFalsifier } from "./record.js";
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
} & (GivenEdit | { mutant: string });

export type FalsifyOptions = TrialOptions & Pick<SuiteOptions, "onStep">;

export async function falsify(
  session: Session,
  request: FalsifyRequest,
  options: FalsifyOptions = {},
): Promise<FalsifyReport> {
  const { id, also = [], raises } = request;
  const working = await session.project();
  const given =
    "mutant" in request ? await editsOfMutant(request.mutant, contractNamed(id, working), working) : request;
  const edit = await openEdit(session, given);
  const before = await edit.cleanProject();
  contractNamed(id, before);
  const why = request.why?.trim() || ("mutant" in request ? given.why : edit.diff?.why);
  if (!why) throw new UsageError("say how the edit breaks the promise, with --why TEXT");
  refuseFaults({ also, edits: edit.edits }, before);
  const recorded = await recordFalsifier(before, id, {
    why,
    edits: edit.edits,
    also,
    raises: raises?.trim(),
  });
  session.update([{ file: recorded.file }]);
  return tryRecorded(session, { id, recorded, isWorded: !!request.why?.trim() }, edit, options);
}

export async function tryRecorded(
  session: Session,
  { id, recorded, isWorded }: { id: string; recorded: Span; isWorded: boolean },
  { edits, diff, cleanProject }: OpenedEdit,
  options: FalsifyOptions,
): Promise<FalsifyReport> {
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
  const unworded = isWorded
    ? []
    : [`its \`why\` only repeats the edit; say in ${recorded.file} how it breaks the promise`];
  const others =
    result?.status === "missed"
      ? await tryEdit(after, edits, { ...options, overlay: diff?.overlay })
      : undefined;
  return {
    schemaVersion: 1,
    ok: result?.status === "caught" && (result.blunt === undefined || verdict!.verified),
    id,
    recorded,
    ...(verdict && result && { falsifier: result, contract: verdict }),
    ...(others && !others.interrupted && { others: { verdict: others.verdict, catchers: others.catchers } }),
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
  throw new UsageError(`no contract has the id "${id}"${hint || "; --given and --then declare it"}`);
}
