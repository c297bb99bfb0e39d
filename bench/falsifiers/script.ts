// npx tsx bench/falsifiers/script.ts [--only RUNNER] [--rounds N] [--modules N]
// Times `mutate --quick`, with no cache, against a script that makes each edit, runs its one test and undoes the edit.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { modules } from "../../tests/support/toolchains.js";
import { NO_CACHE } from "../speed/row.js";
import { median, secondsToVerify, timed, withProject } from "./project.js";
import { SHAPES, type ShopEdit, shopOf } from "./shop.js";

const TARGET = 0.5;

const { values } = parseArgs({
  options: {
    only: { type: "string" },
    rounds: { type: "string", default: "3" },
    modules: { type: "string", default: "6" },
  },
});

for (const [name, shape] of Object.entries(SHAPES).filter(([each]) => each === (values.only ?? each))) {
  const { files, edits } = shopOf(shape, Number(values.modules));
  const rounds = withProject(files, (root) => {
    // A real folder, so that the time includes copying it.
    if (shape.packages) execFileSync("cp", ["-RpP", modules(...shape.packages), root]);
    // In turn, so that a machine's changing load falls on both.
    return Array.from({ length: Number(values.rounds) }, () => ({
      ours: secondsToVerify(root, NO_CACHE),
      script: edits.reduce((sum, edit) => sum + secondsToTry(edit, root), 0),
    }));
  });
  const [ours, script] = [median(rounds.map((each) => each.ours)), median(rounds.map((each) => each.script))];
  console.log(
    `${name}, ${edits.length} falsifiers: mutate --quick ${ours.toFixed(1)} s, the script ${script.toFixed(1)} s, ${(ours / script).toFixed(2)}×; the target is ${TARGET}×`,
  );
  if (ours / script > TARGET) process.exitCode = 1;
}

function secondsToTry({ file, find, replace, command }: ShopEdit, root: string): number {
  const path = join(root, file);
  const clean = readFileSync(path, "utf8");
  writeFileSync(path, clean.replace(find, replace));
  const { seconds, status } = timed(root, command);
  writeFileSync(path, clean);
  if (status !== 1) throw new Error(`${command.join(" ")} exited ${status}, where one test should fail`);
  return seconds;
}
