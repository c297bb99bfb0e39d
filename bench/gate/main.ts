// npx tsx bench/gate/main.ts [SUITE…] [--rounds N]
// Times the gate against the test command alone, on a change to one of 50 modules that each have a falsifier.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import type { Suite } from "../ride/suite.js";
import { inTurns } from "../speed/measure.js";
import { msdmd } from "../speed/row.js";
import { git } from "../speed/scratch.js";

const TARGET = 1.4;
const COMMITTER = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];

/** For each of the suites in bench/ride, an edit to any of its modules that the module's tests catch. */
const UNSORTED = { find: "a.price - b.price", replace: "0" };
const BREAKS: Record<string, { find: string; replace: string }> = {
  "node-test": { find: "row.price, fee)", replace: "row.price, 2 * fee)" },
  pytest: { find: ") + fee", replace: ") + 2 * fee" },
  vitest: UNSORTED,
  jest: UNSORTED,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});

console.log("| Runner | Command alone | Gate | Ratio | CPU ratio |");
console.log("| --- | --- | --- | --- | --- |");
for (const name of positionals.length > 0 ? positionals : Object.keys(BREAKS)) {
  const { suite } = (await import(`../ride/suites/${name}.js`)) as { suite: Suite };
  const { command, prints, env = {} } = suite;
  const cwd = changedProject(suite, BREAKS[name]!);
  const gate = msdmd(
    cwd,
    ["gate", "--against", "HEAD~1", "--", ...command],
    /1 of 1 falsifier caught, 49 more/,
  );
  const [alone, gated] = inTurns(
    [
      { command, cwd, env, prints },
      { ...gate, env },
    ],
    Number(values.rounds),
  );
  const [ratio, cpuRatio] = [gated!.seconds / alone!.seconds, gated!.cpuSeconds / alone!.cpuSeconds];
  const times = [alone!, gated!].map(({ seconds }) => `${seconds.toFixed(1)} s`);
  console.log(`| ${[name, ...times, `${ratio.toFixed(2)}×`, `${cpuRatio.toFixed(2)}×`].join(" | ")} |`);
  if (ratio > TARGET) process.exitCode = 1;
}

/** One commit adds the falsifiers, and the next edits a module. */
function changedProject({ create, edited: [edited, marker] }: Suite, edit: (typeof BREAKS)[string]): string {
  const root = create();
  mkdirSync(join(root, "msdmd.falsifiers"));
  for (const file of readdirSync(join(root, dirname(edited))).map((each) => `${dirname(edited)}/${each}`)) {
    const id = / id: (\w+)/.exec(readFileSync(join(root, file), "utf8"))?.[1];
    const falsifiers = [{ why: "the result is wrong", edits: [{ file, ...edit }] }];
    if (id) writeFileSync(join(root, `msdmd.falsifiers/${id}.yaml`), JSON.stringify(falsifiers));
  }
  git(root, "add", ".");
  git(root, ...COMMITTER, "commit", "-m", "falsifiers");
  writeFileSync(join(root, edited), `${marker} edited\n`, { flag: "a" });
  git(root, ...COMMITTER, "commit", "-am", "change");
  return root;
}
