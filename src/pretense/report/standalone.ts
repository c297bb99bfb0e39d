// Writes a counterexample out as a node:test file with literal arguments.
import { Domain } from "../domains/domain.js";
import { ModelError } from "../errors.js";
import { Fresh } from "../model/fresh.js";
import { passed, type Expectation } from "../model/rule.js";
import { roundsOf } from "../overlap/timing.js";
import { rewrite } from "../values/data.js";
import { literal } from "../values/literal.js";
import { className } from "../values/show.js";
import { findings, type Counterexample } from "./counterexample.js";
import { headlineOf } from "./finding.js";
import { referredSteps } from "./wording.js";
import type { Sequence } from "../sequence/sequence.js";
import { linkerOf, stepsOf, type TraceStep } from "../replay/trace.js";

export type TestSource = { /** Import statements for what the expression needs. */ imports: string } & (
  | {
      /** An expression that makes the system. The test then needs neither the model nor pretense. */ system: string;
      witness?: never;
    }
  | {
      /** An expression for the witness, whose model then judges the steps. */ witness: string;
      system?: never;
    }
);

export function toTest(counterexample: Counterexample, source: TestSource): string {
  const finding = findings.get(counterexample);
  if (!finding) throw new ModelError("toTest needs the Counterexample that fuzzing rejected with");
  const { target, sequence } = finding;
  const body =
    source.system === undefined ? judgedByModel(sequence, source.witness) : plain(sequence, source.system);
  const test = [
    ...(source.system === undefined ? [] : ['import assert from "node:assert/strict";']),
    'import test from "node:test";',
    source.imports.trim(),
    "",
    `test(${JSON.stringify(`${target.name}, regression: ${headlineOf(sequence.failure!).replaceAll('"', "'")}`)}, async () => {`,
    ...body.map((line) => `  ${line}`),
    "});\n",
  ].join("\n");
  if (target.censor.redact(test) !== test) throw new ModelError("the test would hold a configured secret");
  return test;
}

function judgedByModel(sequence: Sequence, witness: string): string[] {
  const steps = stepsOf(sequence.steps);
  const referred = referredSteps(steps);
  const parts = ({ rule, args }: TraceStep): string =>
    [rule.name, ...passed(args)].map((value) => literal(value)).join(", ");
  const lines = roundsOf(steps).flatMap((round) => {
    const names = round
      .map(({ id }) => (referred.has(id) ? `result${id + 1}` : ""))
      .join(", ")
      .replace(/(, )+$/, "");
    if (!round[0]!.timing) return `  ${names && `const ${names} = `}await step(${parts(round[0]!)});`;
    return [
      `  ${names && `const [${names}] = `}await step.together(`,
      ...round.map(
        (step) =>
          `    { lane: ${step.timing!.lane}, step: [${parts(step)}], turns: ${literal(step.timing!.turns)} },`,
      ),
      "  );",
    ];
  });
  return [`await ${witness}.scenario(async (step) => {`, ...lines, `}, ${sequence.seed});`];
}

function plain(sequence: Sequence, system: string): string[] {
  const failure = sequence.failure!;
  const steps = stepsOf(sequence.steps);
  if (
    failure.kind !== "wrong-outcome" ||
    steps.some(({ rule, timing }) => rule.operation === undefined || timing)
  )
    throw needsModel();
  const expected =
    failure.expected.kind === "returns" ? expectedValue(failure.expected.value, sequence) : undefined;
  const referred = referredSteps([...steps, { ...steps[0]!, args: [expected] }]);
  const lines = steps.map((step, at) => {
    const expectation = sequence.steps[at]!.expected!;
    if (expectation.kind === "raises") return rejection(step, expectation);
    if (at < steps.length - 1 || expectation.kind === "anything") {
      return `${referred.has(at) ? `const result${at + 1} = ` : ""}await ${callOf(step)};`;
    }
    // The clone drops prototypes: the model lets an instance stand for a record.
    const actual =
      typeof expected === "object" && expected !== null
        ? `structuredClone(await ${callOf(step)})`
        : `await ${callOf(step)}`;
    return `assert.deepEqual(${actual}, ${literal(expected)});`;
  });
  return [`const system = await ${system};`, ...lines];
}

/** A number that equals a made-up one may be that id, or a count by chance: only the model knows. */
function expectedValue(value: unknown, { steps }: Sequence): unknown {
  const link = linkerOf(steps.slice(0, -1));
  return rewrite(value, (part) => {
    if (part instanceof Domain || part instanceof Fresh) throw needsModel();
    if (typeof part === "number" && link(part) !== part) throw needsModel();
    return typeof part === "string" ? { with: link(part) } : undefined;
  });
}

function rejection(step: TraceStep, { error }: Expectation & { kind: "raises" }): string {
  const { code } = error as { code?: unknown };
  const name = className(error);
  const tests = [
    ...(code === undefined ? [] : [`error.code === ${literal(code)}`]),
    ...(name === "Error" ? [] : [`error.constructor.name === ${literal(name)}`]),
  ];
  const test = tests.join(" && ") || "!/^(Type|Reference|Range|Syntax)Error$/.test(error.constructor.name)";
  return `await assert.rejects(async () => ${callOf(step)}, (error) => ${test});`;
}

function callOf({ rule, args }: TraceStep): string {
  const member = /^[a-z_$][\w$]*$/i.test(rule.operation!)
    ? `.${rule.operation}`
    : `[${literal(rule.operation)}]`;
  return `system${member}(${passed(args)
    .map((value) => literal(value))
    .join(", ")})`;
}

function needsModel(): ModelError {
  return new ModelError("only the model can judge this failure; give toTest a witness instead of a system");
}
