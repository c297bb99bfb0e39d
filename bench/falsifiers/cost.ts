// Times `mutate --quick` against `run` on 100 contracts with one falsifier each: `npx tsx bench/falsifiers/cost.ts`.
import { parseArgs } from "node:util";
import { type Files, inProject, type Timed } from "./project.js";

const TARGET = 4;
const MODULES = 25;
const CONTRACTS_PER_MODULE = 4;

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "3" },
    only: { type: "string" },
    "skip-neighbours": { type: "boolean" },
  },
});

const SHAPES = {
  "node:test": {
    marker: "//",
    module: (name: string) => `src/${name}.js`,
    tests: (name: string) => `tests/${name}.test.js`,
    head: (name: string) =>
      `import assert from "node:assert/strict";\nimport test from "node:test";\nimport * as it from "../src/${name}.js";\n`,
    code: (id: string, cap: number) => `export const ${id} = (cents) => Math.min(cents, ${cap});\n`,
    test: (id: string, cap: number) => `test("test_${id}", () => assert.equal(it.${id}(9000), ${cap}));\n`,
  },
  pytest: {
    marker: "#",
    module: (name: string) => `src/${name}.py`,
    tests: (name: string) => `tests/test_${name}.py`,
    head: (name: string) => `import ${name} as it\n`,
    code: (id: string, cap: number) => `def ${id}(cents):\n    return min(cents, ${cap})\n`,
    test: (id: string, cap: number) => `def test_${id}():\n    assert it.${id}(9000) == ${cap}\n`,
  },
};

for (const [name, shape] of Object.entries(SHAPES).filter(([each]) => each === (values.only ?? each))) {
  // In turn, so that a machine's changing load falls on both.
  const rounds = Array.from({ length: Number(values.rounds) }, () => ({
    run: inProject(filesOf(shape, true), ["run"]),
    alone: inProject(filesOf(shape, true), ["mutate", "--quick"]),
  }));
  const [run, alone] = [median(rounds.map((each) => each.run)), median(rounds.map((each) => each.alone))];
  const times = ({ seconds, cpuSeconds }: Timed): string =>
    `${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU)`;
  const ratio = alone.seconds / run.seconds;
  console.log(
    `${name}: run ${times(run)}; mutate --quick ${times(alone)}, ${ratio.toFixed(1)} times as long; the target is ${TARGET}`,
  );
  if (ratio > TARGET || !run.report.ok || !alone.report.ok) process.exitCode = 1;
  if (values["skip-neighbours"]) continue;
  const whole = inProject(filesOf(shape, false), ["mutate", "--quick"]);
  console.log(`  with ${whole.report.runs.neighbours} runs of neighbouring checks too: ${times(whole)}`);
}

/** With `namesNeighbours`, each falsifier has the module's other contracts under `also`, so their checks do not run. */
function filesOf(shape: (typeof SHAPES)["pytest"], namesNeighbours: boolean): Files {
  const files: Files = { "package.json": '{ "type": "module" }' };
  const block = (name: string, lines: string[]): string =>
    [`=== ${name} ===`, ...lines, `=== END ${name} ===`].map((line) => `${shape.marker} ${line}\n`).join("");
  for (let number = 0; number < MODULES; number++) {
    const name = `fees${number}`;
    const ids = Array.from({ length: CONTRACTS_PER_MODULE }, (_, at) => `${name}_cap${at}`);
    const contracts = ids.flatMap((id) => [
      `id: ${id}`,
      "  given: an amount over the cap",
      "  then: the cap",
    ]);
    const checks = ids.flatMap((id) => [
      `id: check_${id}`,
      `  proves: ${id}`,
      `  call: self::test_${id}`,
      "  mutates: none",
      "  cleanup: none",
    ]);
    files[shape.module(name)] =
      block("CONTRACTS", contracts) + ids.map((id, at) => shape.code(id, 500 + at)).join("");
    files[shape.tests(name)] =
      block("CHECKS", checks) + shape.head(name) + ids.map((id, at) => shape.test(id, 500 + at)).join("");
    for (const [at, id] of ids.entries()) {
      const edits = [{ file: shape.module(name), find: `, ${500 + at})`, replace: ", 600)" }];
      const also = namesNeighbours ? ids.filter((other) => other !== id) : [];
      files[`msdmd.falsifiers/${id}.yaml`] = JSON.stringify([{ why: "the cap is too high", edits, also }]);
    }
  }
  return files;
}

function median(all: Timed[]): Timed {
  return all.toSorted((a, b) => a.seconds - b.seconds)[all.length >> 1]!;
}
