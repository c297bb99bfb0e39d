import { spawnSync } from "node:child_process";
import { join } from "node:path";
import t from "tap";
import { CHECKOUT } from "../support/project.js";

t.test("callbacks are inferred, and each marked mistake is a compile error", async (t) => {
  const tsc = join(CHECKOUT, "node_modules/typescript/lib/tsc.js");
  const { status, stdout } = spawnSync(
    process.execPath,
    [tsc, "-p", join(CHECKOUT, "tests/fixtures/pretense-types")],
    { encoding: "utf8" },
  );
  t.strictSame({ status, stdout }, { status: 0, stdout: "" });
});
