// npx tsx bench/falsifiers/scale.ts [--only RUNNER] [--rounds N]
// Times `mutate --quick` on 8 contracts beside 2,000 files that nothing uses, and on ten times both.
import { parseArgs } from "node:util";
import { NO_CACHE } from "../speed/row.js";
import { median, secondsToVerify, withProject } from "./project.js";
import { SHAPES, shopOf } from "./shop.js";

const TARGET = 12;

const { values } = parseArgs({
  options: { only: { type: "string" }, rounds: { type: "string", default: "3" } },
});

for (const name of ["pytest", "node:test"].filter((each) => each === (values.only ?? each))) {
  const [small, large] = [secondsAt(1, name), secondsAt(10, name)];
  console.log(
    `${name}: ${small.toFixed(1)} s and ${large.toFixed(1)} s, ${(large / small).toFixed(1)}×; the target is ${TARGET}×`,
  );
  if (large / small > TARGET) process.exitCode = 1;
}

function secondsAt(scale: number, runner: string): number {
  const { files } = shopOf(SHAPES[runner]!, 2 * scale);
  for (let number = 0; number < 2000 * scale; number++)
    files[`unused/${Math.floor(number / 100)}/${number}.js`] = `export const number = ${number};\n`;
  return withProject(files, (root) =>
    median(Array.from({ length: Number(values.rounds) }, () => secondsToVerify(root, NO_CACHE))),
  );
}
