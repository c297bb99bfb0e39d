import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const FORMS = {
  vitest: {
    exports: (name: string) => `export { ${name} };`,
    head: `import { expect, test, vi } from "vitest";
      import { double } from "../src/double.js";
      import { triple } from "../src/triple.js";
      vi.mock("node:os", () => ({ EOL: "mocked" }));`,
  },
  jest: {
    exports: (name: string) => `module.exports = { ${name} };`,
    head: `const { double } = require("../src/double.js");
      const { triple } = require("../src/triple.js");
      jest.mock("node:fs", () => ({}));`,
  },
};

for (const runner of ["vitest", "jest"] as const) {
  t.test(
    `${runner}: a check that asserts the value earns the rung, and its hollow twin does not`,
    async (t) => {
      const { exports, head } = FORMS[runner];
      const source = (name: string, factor: number) =>
        `${contracts("//", `${name}s`)}function ${name}(n) {\n  return n * ${factor};\n}\n${exports(name)}\n`;
      const block = checks(
        "//",
        { id: "sharp", proves: "doubles", call: "self::doubles %i" },
        { id: "hollow", proves: "triples" },
      );
      const project = new Project({
        "src/double.js": source("double", 2),
        "src/triple.js": source("triple", 3),
        "tests/a.test.js": `${block}${head}
        test.each([3])("doubles %i", (n) => {
          expect(double(n)).toBe(6);
        });
        function hollow() {
          expect(triple(3)).toBeDefined();
        }`,
      });
      const report = withRunner(project, runner).json(["mutate", "--timeout-scale", "3"]);
      const verdicts = report.contracts.map(({ id, verified }: { id: string; verified: boolean }) => [
        id,
        verified,
      ]);
      t.strictSame(Object.fromEntries(verdicts), { doubles: true, triples: false });
      t.match(report.contracts[0].earnedBy.assertion, {
        file: "tests/a.test.js",
        source: "expect(double(n)).toBe(6);",
      });
      const rungs = project.json(["status"]).contracts.map(({ rung }: { rung: string }) => rung);
      t.strictSame(rungs, ["mutation-verified", "test-backed"]);
    },
  );
}
