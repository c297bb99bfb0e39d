// Works out the edits that declare a contract and its check, and keep the baseline in step with them.
import { keyOf } from "../../audit/baseline/format.js";
import { identityOf, matchBaseline } from "../../audit/baseline/match.js";
import { FRAMEWORKS } from "../../frameworks/index.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import type { Gap } from "../../model/graph.js";
import { UsageError } from "../../model/usage-error.js";
import { baselineEdit } from "../../session/editing/baseline.js";
import { claimEdits, entriesEdit, type ResolvedCheck, resolveWanted } from "../../session/editing/claims.js";
import { requireId } from "../../session/editing/fields.js";
import { projectAfter } from "../../session/editing/files.js";
import { type FileEdit, mergedByFile } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { auditedFile } from "./audited-file.js";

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

/** Writes nothing. Throws a UsageError where the request cannot be met. */
export async function planDeclare(project: Project, request: DeclareRequest): Promise<DeclarePlan> {
  const { id, promise } = request;
  const contractEdits = contractEditsOf(project, request);
  const wanted = await testNamed(project, request);
  const { edits: checkEdits, checkOf } = claimEdits(project, [wanted]);
  const edits = mergedByFile([...contractEdits, ...checkEdits]);

  const { graph } = await projectAfter(project, edits);
  const contract = graph.contracts.find((each) => each.id === id);
  const check = graph.checks.find((each) => each.id === checkOf.get(wanted));
  const isAsWritten =
    !promise ||
    (contract?.fields["given"] === oneLine("given", promise.given) &&
      contract.fields["then"] === oneLine("then", promise.then));
  if (!contract || !isAsWritten || !check?.target || !provenBy(check).includes(id))
    throw new UsageError(
      `what would be written to ${edits.map(({ file }) => file).join(" and ")} does not read back; write the entries yourself`,
    );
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

function contractEditsOf(project: Project, { id, promise }: DeclareRequest): FileEdit[] {
  const { contracts, checks } = project.graph;
  const holder = [...contracts, ...checks].find((each) => each.id === id);
  if (holder && (promise || !contracts.includes(holder))) {
    const remedy = contracts.includes(holder)
      ? "to give it another check, pass only --test"
      : "choose another id";
    throw new UsageError(`${id} is already declared at ${holder.file}:${holder.line}; ${remedy}`);
  }
  if (holder) return [];
  if (!promise) throw new UsageError(`there is no contract ${id} yet; give its file, its given and its then`);
  requireId(id);
  const fields = fieldsOf({ given: promise.given, then: promise.then, class: promise.class });
  return [entriesEdit(project, auditedFile(project, promise.in), "CONTRACTS", [{ id, fields }])];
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
