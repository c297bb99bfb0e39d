// npx tsx bench/falsifiers/packages.ts [--megabytes N]
// Times one falsifier without installed packages, with 500 MB to be copied, and with the copy that was then kept.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { secondsToVerify, withProject } from "./project.js";
import { SHAPES, shopOf } from "./shop.js";

/** As in msdmd's own node_modules. */
const [FILE_BYTES, FILES_PER_FOLDER] = [14_000, 9];

const { values } = parseArgs({ options: { megabytes: { type: "string", default: "500" } } });
const count = Math.round((Number(values.megabytes) * 1e6) / FILE_BYTES);

withProject(shopOf(SHAPES["node:test"]!, 1).files, (root) => {
  // Each is another contract, so that no trial is remembered.
  const bare = secondsToVerify(root, {}, "fees0_cap0");
  for (let number = 0; number < count; number++) {
    const folder = join(root, `node_modules/package${Math.floor(number / FILES_PER_FOLDER)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${number}.js`), Buffer.alloc(FILE_BYTES, `// ${number}\n`));
  }
  const [copied, kept] = [secondsToVerify(root, {}, "fees0_cap1"), secondsToVerify(root, {}, "fees0_cap2")];
  console.log(
    `one falsifier: ${bare.toFixed(1)} s; ${values.megabytes} MB in ${count} files add ${(copied - bare).toFixed(1)} s the first time, and ${(kept - bare).toFixed(1)} s after that`,
  );
});
