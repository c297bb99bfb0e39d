// The tool that names the most useful thing to do now, with its place and the call that does it.
import { z } from "zod";
import { isUnknown } from "../../../model/declaration.js";
import type { Finding } from "../../../model/graph.js";
import type { CheckState, CheckStatus, ContractStatus, StatusReport } from "../../../model/reports/status.js";
import { UsageError } from "../../../model/usage-error.js";
import type { Project } from "../../../session/reading/project.js";
import type { Session } from "../../../session/session.js";
import { faultFinding } from "../../fault.js";
import { findingsOf } from "../items.js";
import type { AddTool } from "../tool.js";

/** msdmd's own words. Whatever comes from the repository goes into the other fields of a step. */
const ADVICE = {
  "declare-first": "Nothing is declared. Pick one promise that a test already proves, and declare it.",
  mend: "Edit the file as the remedy says, then audit again.",
  "declare-check": "This promise has no check. Write a test for it, or pick one, and declare it.",
  "declare-test": "This test proves no declared promise. Declare the promise that it proves.",
  "fix-check": "This check does not pass. Mend the code, or the check if it is wrong, then run it again.",
  run: "Some checks have no fresh result. Run them.",
  "strengthen-check":
    "The checks did not show that they catch this falsifier. Strengthen them, or mend the falsifier, then verify again.",
  falsify:
    "This promise needs a falsifier. From the promise and the source, without reading the tests, write the smallest edit that breaks it.",
  verify: "This promise has no fresh verdict. Verify it.",
  unblock: "Something else keeps this promise from the top rung. Read its blockers.",
  done: "Every promise is on the top rung, and there is no gap.",
};

interface NextStep {
  action: keyof typeof ADVICE;
  id?: string;
  file?: string;
  line?: number;
  detail?: string | undefined;
  call?: { tool: string; arguments: Record<string, unknown>; needs?: string[] };
}

export function addNext(add: AddTool): void {
  const text = z.string().optional();
  const needs = z.array(z.string()).optional().describe("arguments that you have to add");
  add({
    name: "next",
    description:
      "The most useful thing to do now, with its place and the call that does it. Executes nothing.",
    isReadOnly: true,
    input: {},
    output: {
      action: z.enum(Object.keys(ADVICE)),
      advice: z.string(),
      id: text,
      file: text,
      line: z.number().optional(),
      detail: text,
      call: z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()), needs }).optional(),
    },
    async work(_args, { session }) {
      const step = await nextStep(session).catch((error: unknown) => {
        if (error instanceof UsageError) return findingStep(faultFinding(error));
        throw error;
      });
      return { ...step, advice: ADVICE[step.action] };
    },
  });
}

async function nextStep(session: Session): Promise<NextStep> {
  const project = await session.project();
  const { contracts, gaps } = project.graph;
  if (contracts.length === 0 && gaps.every(({ kind }) => kind === "undeclared-check"))
    return {
      action: "declare-first",
      call: { tool: "declare", arguments: {}, needs: ["id", "in", "given", "then", "test"] },
    };
  const findings = findingsOf(await session.audit());
  const failing = findings.find(({ severity }) => severity === "gap" || severity === "violation");
  if (failing) return findingStep(failing);
  const status = await session.status();
  const recorded = findings.find(({ severity }) => severity === "baselined");
  const blocked = status.contracts.find(
    ({ deprecated, rung }) => !deprecated && rung !== "mutation-verified",
  );
  return (
    checkStep(status) ??
    status.contracts.map((contract) => verdictStep(contract, project)).find(Boolean) ??
    (recorded && findingStep(recorded)) ??
    (blocked &&
      stepAt("unblock", blocked, blocked.blockers[0], {
        tool: "explain",
        arguments: { id: blocked.id },
      })) ?? {
      action: status.rung === "mutation-verified" ? "done" : "declare-first",
    }
  );
}

function findingStep(found: Finding<string>): NextStep {
  const { kind, id, file, message, remedy } = found;
  const detail = `${message}; ${remedy}`;
  if (kind === "unproven-contract")
    return stepAt("declare-check", found, detail, { tool: "declare", arguments: { id }, needs: ["test"] });
  const call = kind === "undeclared-check" ? /"call: self::(.*)"$/.exec(remedy)?.[1] : undefined;
  if (call === undefined) return stepAt("mend", found, detail, { tool: "audit", arguments: {} });
  const needs = ["id", "in", "given", "then"];
  return stepAt("declare-test", found, detail, {
    tool: "declare",
    arguments: { test: `${file}::${call}` },
    needs,
  });
}

function checkStep({ checks, gaps }: StatusReport): NextStep | undefined {
  const unresolved = new Set(gaps.filter(({ kind }) => kind === "unresolved-call").map(({ id }) => id));
  const runnable = checks.filter(
    ({ id, fields }) => fields["call"] && !isUnknown(fields["call"]) && !unresolved.has(id),
  );
  const first = (...states: CheckState[]): CheckStatus | undefined =>
    runnable.find(({ state }) => states.includes(state));
  const [broken, due] = [first("failed", "errored") ?? first("skipped"), first("stale", "not-run", "denied")];
  if (broken)
    return stepAt("fix-check", broken, broken.last?.message, {
      tool: "run",
      arguments: { select: [broken.id] },
    });
  return due && stepAt("run", due, due.last?.stale, { tool: "run", arguments: { changed: true } });
}

function verdictStep(contract: ContractStatus, { falsifiers }: Project): NextStep | undefined {
  const { id, rung, mutation, deprecated } = contract;
  if (deprecated || rung !== "test-backed") return undefined;
  const verify = { tool: "verify", arguments: { select: [id] } };
  const falsify = { tool: "falsify", arguments: { id }, needs: ["why", "file", "find", "replace"] };
  if (!falsifiers.has(id)) return stepAt("falsify", contract, undefined, falsify);
  if (!mutation?.falsifiers || mutation.stale) return stepAt("verify", contract, mutation?.stale, verify);
  if (mutation.verified) return undefined;
  const open = mutation.falsifiers.find(({ status }) => status !== "caught");
  return open
    ? stepAt("strengthen-check", { ...open, id }, mutation.whyNot, verify)
    : stepAt("falsify", contract, mutation.whyNot, falsify);
}

function stepAt(
  action: NextStep["action"],
  { id, file, line }: { id: string; file: string; line: number },
  detail: string | undefined,
  call: NonNullable<NextStep["call"]>,
): NextStep {
  return { action, id, file, line, detail, call };
}
