// Works out the edits that declare a contract and its check, and keep the baseline in step with them.
import { keyOf } from "../../audit/baseline/format.js";
import { identityOf, matchBaseline } from "../../audit/baseline/match.js";
import { FRAMEWORKS } from "../../frameworks/index.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import type { Check, EvidenceGraph, Gap } from "../../model/graph.js";
import { UsageError } from "../../model/usage-error.js";
import { baselineEdit } from "../../session/editing/baseline.js";
import { claimEdits, entriesEdit, type ResolvedCheck, resolveWanted } from "../../session/editing/claims.js";
import { requireId } from "../../session/editing/fields.js";
import { projectAfter } from "../../session/editing/files.js";
import { type FileEdit, mergedByFile } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { auditedFile } from "./audited-file.js";
import { entryRemoval, strandedCheck } from "./move.js";
import { type BlockLines, placesNear } from "./places.js";

// === CONTRACTS ===
// id: declaring_leaves_the_audit_passing
//   given: a passing audit, and a first check that is declared among a file's tests, under any "undeclared" setting
//   then: the audit still passes, and the baseline does not record the declared test
//   class: correctness
// === END CONTRACTS ===

export interface DeclareRequest {
  id: string;
  /** `FILE::CALL`. Paths count from the working directory, else from the root. */
  test: string;
  /** Absent to give one more check to a contract that exists. */
  promise?: { in: string; given: string; then: string; class?: string | undefined } | undefined;
  mutates?: string | undefined;
  cleanup?: string | undefined;
  /** Whether the baseline may gain the file's other tests, where a first check turns them into gaps. */
  mayGrowBaseline: boolean;
}

export interface DeclarePlan {
  edits: FileEdit[];
  contract: Declaration;
  check: Declaration;
  /** Lines, without their reasons. */
  baseline: { added: string[]; removed: string[] };
  /** Tests that became gaps, and that the baseline was not allowed to gain. */
  unrecorded: Gap[];
}

interface Subjects {
  contractFile: string | undefined;
  wanted: ResolvedCheck;
  /** The entry that the test left behind in another file. */
  stranded: Check | undefined;
}

interface ReadBack extends Pick<DeclarePlan, "edits" | "contract"> {
  check: Check;
  graph: EvidenceGraph;
}

/** Writes nothing. Throws a UsageError where the request cannot be met. */
export async function planDeclare(project: Project, request: DeclareRequest): Promise<DeclarePlan> {
  const contractFile = contractFileOf(project, request);
  const wanted = await testNamed(project, request);
  const stranded = contractFile === undefined ? await strandedCheck(project, wanted) : undefined;
  const draft = (places: BlockLines): Promise<ReadBack | undefined> =>
    readBack(project, request, editsFor(project, request, { contractFile, wanted, stranded }, places));
  // The place near the code is found without a full parser, and the top of a file is always safe.
  const written =
    (await draft(
      placesNear(
        project,
        [request.id.replaceAll("_", " "), request.promise?.then ?? ""],
        contractFile,
        wanted,
      ),
    )) ?? (await draft({}));
  if (!written)
    throw new UsageError(
      `what would be written to ${[contractFile ?? [], wanted.file].flat().join(" and ")} does not read back; write the entries yourself`,
    );
  const { edits, graph, contract, check } = written;
  const unserved = FRAMEWORKS.find(({ name }) => name === check.target!.framework)?.whyUnserved;
  if (unserved) throw new UsageError(`${check.file}: ${unserved}`);

  const baseline = readBaseline(project.tree, "refuse");
  const stale = baseline ? matchBaseline(graph.gaps, baseline).stale : [];
  const wereGaps = new Set(project.graph.gaps.map((gap) => keyOf(identityOf(gap))));
  const exposed = (baseline ? matchBaseline(graph.gaps, baseline).gaps : graph.gaps).filter(
    (gap) => gap.kind === "undeclared-check" && !gap.baselined && !wereGaps.has(keyOf(identityOf(gap))),
  );
  const added = request.mayGrowBaseline ? exposed.map(identityOf) : [];
  return {
    edits: mergedByFile([...edits, baselineEdit(project.tree, stale, added)]),
    contract,
    check: { id: check.id, file: check.file, line: check.line, fields: check.fields },
    baseline: { added: added.map(keyOf).sort(), removed: stale.map(keyOf).sort() },
    unrecorded: request.mayGrowBaseline ? [] : exposed,
  };
}

/** Undefined where the contract exists. */
function contractFileOf(project: Project, { id, promise }: DeclareRequest): string | undefined {
  const { contracts, checks } = project.graph;
  const holder = [...contracts, ...checks].find((each) => each.id === id);
  if (holder && (promise || !contracts.includes(holder))) {
    const remedy = contracts.includes(holder)
      ? "to give it another check, pass only --test"
      : "choose another id";
    throw new UsageError(`${id} is already declared at ${holder.file}:${holder.line}; ${remedy}`);
  }
  if (holder) return undefined;
  if (!promise) throw new UsageError(`there is no contract ${id} yet; give its file, its given and its then`);
  requireId(id);
  return auditedFile(project, promise.in);
}

function editsFor(
  project: Project,
  { id, promise }: DeclareRequest,
  { contractFile, wanted, stranded }: Subjects,
  places: BlockLines,
): { edits: FileEdit[]; checkId: string } {
  if (stranded) {
    const entry = { id: stranded.id, fields: { ...stranded.fields, ...wanted.fields } };
    const added = entriesEdit(project, wanted.file, "CHECKS", [entry], places.check);
    return { edits: mergedByFile([entryRemoval(project, stranded), added]), checkId: stranded.id };
  }
  const placed = { ...wanted, above: places.check };
  const { edits, checkOf } = claimEdits(project, [placed]);
  if (contractFile !== undefined && promise) {
    const fields = fieldsOf({ given: promise.given, then: promise.then, class: promise.class });
    edits.unshift(entriesEdit(project, contractFile, "CONTRACTS", [{ id, fields }], places.contract));
  }
  return { edits: mergedByFile(edits), checkId: checkOf.get(placed)! };
}

/** Undefined where the audit would not read the entries as they are meant. */
async function readBack(
  project: Project,
  { id, promise }: DeclareRequest,
  { edits, checkId }: { edits: FileEdit[]; checkId: string },
): Promise<ReadBack | undefined> {
  const { graph } = await projectAfter(project, edits);
  const contract = graph.contracts.find((each) => each.id === id);
  const check = graph.checks.find((each) => each.id === checkId);
  const isAsWritten =
    !promise ||
    (contract?.fields["given"] === oneLine("given", promise.given) &&
      contract.fields["then"] === oneLine("then", promise.then));
  const isRead = contract && isAsWritten && check?.target && provenBy(check).includes(id);
  return isRead ? { edits, graph, contract, check } : undefined;
}

async function testNamed(
  project: Project,
  { id, test, mutates, cleanup }: DeclareRequest,
): Promise<ResolvedCheck> {
  const [, path, written] = /^(.+?)::(?:self::)?(.*\S.*)$/s.exec(test) ?? [];
  if (path === undefined || written === undefined)
    throw new UsageError(`--test needs FILE::CALL, as in "tests/cart.test.ts::adds tax", not "${test}"`);
  if (/[\0-\b\n-\u001F\u2028\u2029]/.test(written)) throw new UsageError("--test must fit on one line");
  const file = auditedFile(project, path);
  const fields = fieldsOf({ mutates, cleanup });
  // Runners print a method as Class::method, which a call spells Class.method.
  const spellings = [...new Set([written.trim(), written.trim().replaceAll("::", ".")])];
  const found = await resolveWanted(
    project,
    spellings.map((name) => ({ contract: id, file, call: `self::${name}`, fields })),
  );
  const best = found.find((each) => "test" in each) ?? found[0]!;
  if ("test" in best) return best;
  throw new UsageError(`--test does not resolve in ${file}: ${best.reason}; ${best.remedy}`);
}

function fieldsOf(values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, oneLine(name, value)]],
    ),
  );
}

/** A line break in a value would end the comment, and make code of the rest. */
function oneLine(name: string, text: string): string {
  const value = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (value === "") throw new UsageError(`--${name} needs a value`);
  return value;
}
