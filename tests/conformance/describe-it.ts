// The fixture of the JavaScript frameworks that have `describe` and `it`.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, type Project } from "../support/project.js";
import { modules } from "../support/toolchains.js";
import type { Fixture } from "./situations.js";

export const BUILT_INS = `const assert = process.getBuiltinModule("assert");
function leaveProcess() {
  const child = process.getBuiltinModule("child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
  process.getBuiltinModule("fs").writeFileSync(process.env.STRAY_PID, String(child.pid));
  child.unref();
}
`;

/** RUNNER_MODULES names another node_modules folder, to try other versions of the runners. */
export function withPackages(project: Project, manifest: object, own = ownPackages) {
  symlinkSync(process.env.RUNNER_MODULES ?? own(), project.path("node_modules"));
  project.write({ "package.json": JSON.stringify(manifest) });
  return {};
}

export const ownPackages = () => join(CHECKOUT, "node_modules");

/** The runners that are too large to be among msdmd's own packages. */
export const otherRunners = () => modules("ava@6", "bun@1", "deno@2", "@playwright/test@1");

interface Dialect {
  extension: string;
  imports: string;
  afterAll: string;
  /** More tests, for the situations that only some frameworks have. */
  more?: string;
  calls?: Partial<Fixture["calls"]>;
}

export function describeIt({
  extension,
  imports,
  afterAll,
  more = "",
  calls,
}: Dialect): Omit<Fixture, "prepare" | "command"> {
  const file = (body: string) => `${imports}\n${BUILT_INS}${body}\n`;
  return {
    marker: "//",
    fileFor: (name) => `test/${name}.test.${extension}`,
    ordinary: file(`it("passes", () => {});
it("fails", () => { assert.strictEqual(1, 2); });
it("throws", () => { throw new TypeError("no"); });
it.skip("skips", () => {});
if (process.pid < 0) it("is never registered", () => {});
describe("left", () => { it("twin", () => {}); });
describe("right", () => { it("twin", () => { assert.strictEqual(1, 2); }); });
it("twice", () => {});
it("twice", () => { assert.strictEqual(1, 2); });
describe("sound", () => { for (const n of [1, 2]) it(\`number \${n}\`, () => {}); describe("inner", () => { it("deep", () => {}); }); });
describe("broken", () => { it("fine", () => {}); it("culprit", () => { assert.strictEqual(1, 2); }); });
describe("holed", () => { it("fine", () => {}); it.skip("culprit", () => {}); });
describe("hooked", () => { beforeEach(() => { throw new Error("no"); }); it("is set up", () => {}); });
it("leaves a process", () => { leaveProcess(); });
${more}`),
    calls: {
      passes: "passes",
      fails: "fails",
      throws: "throws",
      skips: "skips",
      is_expected_to_fail: null,
      is_never_registered: "is never registered",
      same_title_passing_twin: "left > twin",
      same_title_failing_twin: "right > twin",
      same_path_twice: "twice",
      parametrized: null,
      parametrized_case_fails: null,
      parametrized_case_skips: null,
      suite_passes: "sound",
      suite_test_fails: "broken",
      suite_test_skips: "holed",
      set_up_fails: "is set up",
      leaves_a_process: "leaves a process",
      ...calls,
    },
    disruptive: {
      hangs: file('it("a", () => { for (;;); });'),
      exits_early: file('it("a", () => { process.exit(0); });'),
      tear_down_fails: file(`${afterAll}(() => { throw new Error("no"); }); it("a", () => {});`),
      leaves_a_failure: file(
        'it("a", async () => { Promise.reject(new Error("no")); await new Promise((resolve) => setTimeout(resolve, 50)); });',
      ),
      does_not_load: file('it("a", () => {}); throw new Error("no");'),
    },
    disruptiveCall: "a",
  };
}

export const TABLES = {
  more: `it.each([1, 2])("row %i", () => {});
it.each([1, 2])("odd row %i", (n) => { assert.strictEqual(n, 1); });`,
  calls: { parametrized: "row %i", parametrized_case_fails: "odd row %i" },
};
