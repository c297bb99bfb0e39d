import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const NAMES = ["near", "far"];
const TEST = `${checks("//", "sound")}test("sound", () => {});`;
const FORMS = {
  vitest: {
    files: {
      "vitest.config.mjs": `export default ${JSON.stringify({ test: { projects: NAMES.map((name) => ({ test: { name, globals: true } })) } })};`,
    },
    only: (name: string) => ["node_modules/.bin/vitest", "run", "--project", name],
  },
  jest: {
    files: {
      "jest.config.json": JSON.stringify({
        projects: NAMES.map((displayName) => ({ displayName, transform: {} })),
      }),
    },
    only: (name: string) => ["node_modules/.bin/jest", "--selectProjects", name],
  },
};

for (const runner of ["vitest", "jest"] as const) {
  t.test(`${runner}: a check is proof only once each project that holds it has run it`, async (t) => {
    const { files, only } = FORMS[runner];
    const project = new Project({
      ...files,
      "src/promise.js": contracts("//", "promise"),
      "a.test.js": TEST,
    });
    withRunner(project, runner);
    const statesAfter = (name: string) => {
      project.msdmd(["run", "--", ...only(name)]);
      const [{ state, environments }] = project.json(["status"]).checks;
      return { state, ...Object.fromEntries(environments.map((each) => [each.name, each.state])) };
    };
    t.strictSame(statesAfter("near"), { state: "not-run", near: "passed", far: "not-run" });
    t.strictSame(statesAfter("far"), { state: "passed", near: "passed", far: "passed" });
  });
}

t.test("a jest project below its repository's top earns evidence", async (t) => {
  const project = new Project({
    "app/msdmd.json": "{}",
    "app/package.json": '{ "jest": { "transform": {} } }',
    "app/promise.js": contracts("//", "promise"),
    "app/a.test.js": TEST,
  });
  withRunner(project, "jest").git("init", "--quiet");
  t.match(project.json(["run", "--root", "app"]), { ok: true, results: [{ outcome: "PASS" }] });
});
