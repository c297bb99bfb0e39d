import { spawnSync } from "node:child_process";
import { join } from "node:path";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { expectedOf, outcomesOf, resultFor } from "../../support/cases.js";
import { staleness, whileEdited } from "../../support/evidence.js";
import { CLI, Project, userEnvironment } from "../../support/project.js";
import { programs } from "../../support/toolchains.js";

const HEAD = 'import assert from "node:assert/strict";\nimport test from "node:test";\n';

/** The expected outcome, what the test file imports, and its test's body. */
const CASES: Record<string, [string, string, string]> = {
  class_name: ["PASS", "class A {}", 'class A {} assert.equal(A.name, "A");'],
  alias_with_colon: ["PASS", 'import { routes } from "shop:routes";', "assert.equal(routes.length, 1);"],
  package_imports: ["PASS", 'import { routes } from "#src/routes.js";', "assert.equal(routes.length, 1);"],
  one_copy: [
    "PASS",
    'import { routes } from "../src/routes";',
    'await import("../src/plugin"); assert.equal(routes.length, 2);',
  ],
  metadata: ["PASS", 'import { seen } from "../src/decorated";', 'assert.deepEqual(seen, ["Date"]);'],
  own_line: ["FAIL assertion", "interface Unused {\n  a: 1;\n}", "assert.equal(1, 2);"],
};

const SOURCES = {
  "tsconfig.json": JSON.stringify({
    include: ["src"],
    compilerOptions: {
      paths: { "shop:*": ["./src/*"] },
      experimentalDecorators: true,
      emitDecoratorMetadata: true,
    },
  }),
  "src/routes.ts": `${contracts("//", "promise")}export const routes: string[] = ["/"];`,
  "src/plugin.ts": 'import { routes } from "./routes";\nroutes.push("/shop");',
  "src/decorated.ts": `export const seen: string[] = [];
Reflect.metadata = (_key, types) => () => void seen.push(types[0].name);
const service = () => {};
@service
class Clock { constructor(readonly now: Date) {} }`,
};

function projectOf(type: string | undefined, cases: typeof CASES, files = {}) {
  const tests = Object.entries(cases).map(([id, [, imports, body]]) => [
    `tests/${id}.test.ts`,
    `${checks("//", id)}${HEAD}${imports}\ntest("${id}", async () => { ${body} });`,
  ]);
  const manifest = JSON.stringify({ type, imports: { "#src/*": "./src/*" } });
  return new Project({ ...SOURCES, ...files, "package.json": manifest, ...Object.fromEntries(tests) });
}

t.test("without a loader of its own, a CommonJS project loads as under tsx or tsc", async (t) => {
  const report = projectOf(undefined, CASES).install("typescript").json(["run", "--isolation", "session"]);
  t.strictSame(outcomesOf(report), expectedOf(CASES));
  t.match(resultFor(report, "own_line").frames, [{ source: /assert.equal\(1, 2\)/ }]);
});

t.test(
  "so does a project of ES modules under Node 26, with its workers and its plain functions",
  async (t) => {
    const cases: typeof CASES = {
      ...CASES,
      metadata: ["ERROR load", ...(CASES.metadata!.slice(1) as [string, string])],
      worker: [
        "PASS",
        'import { once } from "node:events";\nimport { Worker } from "node:worker_threads";',
        'assert.deepEqual(await once(new Worker(new URL("../src/worker.ts", import.meta.url)), "message"), [["/"]]);',
      ],
    };
    const project = projectOf("module", cases, {
      "src/worker.ts":
        'import { parentPort } from "node:worker_threads";\nimport { routes } from "./routes.js";\nparentPort!.postMessage(routes);',
      "tests/plain.test.ts": `${checks("//", "plain")}function plain(): void {}`,
      "tests/common.test.cts": `${checks("//", "common")}function common(): void {}`,
      "tests/script.test.cjs": `${checks("//", "script")}function script() {}`,
    });
    const { stdout } = spawnSync(join(programs("nodejs=26"), "node"), [CLI, "run", "--format", "json"], {
      cwd: project.root,
      env: userEnvironment(),
      encoding: "utf8",
    });
    const report = JSON.parse(stdout);
    t.strictSame(outcomesOf(report), { ...expectedOf(cases), plain: "PASS", common: "PASS", script: "PASS" });
    t.match(
      resultFor(report, "metadata").message,
      "emitDecoratorMetadata",
      "without TypeScript the option is named",
    );
  },
);

t.test("a missing module is an input of the check that looked", async (t) => {
  const file = (id: string, code: string) =>
    `${checks("//", id)}${HEAD}test("${id}", async () => { ${code} });`;
  const project = new Project({
    ".gitignore": "local.*\n",
    "src/a.js": contracts("//", "promise"),
    "tests/a.test.mjs": file("imports", 'await import("../local.mjs").catch(() => {});'),
    "tests/b.test.cjs": `${checks("//", "requires")}function requires() { try { require("../local.cjs"); } catch {} }`,
    "tests/c.test.mjs": file("computes", 'await import(`../${"local"}.mjs`).catch(() => {});'),
    "tests/d.test.mjs": file("aloof", ""),
  });
  project.git("init");
  project.git("add", ".");
  t.equal(project.json(["run"]).totals.PASS, 4);
  project.write({ "local.mjs": "", "local.cjs": "" });
  const again = project.json(["run", "--changed"]);
  t.strictSame(outcomesOf(again), { imports: "PASS", requires: "PASS", computes: "PASS" });
});

t.test("a transpiler's thread leaves a check fresh, and any other thread does not", async (t) => {
  const cases: typeof CASES = {
    plain: ["PASS", 'import { routes } from "../src/routes.js";', "assert.equal(routes.length, 1);"],
    worker: ["PASS", 'import { Worker } from "node:worker_threads";', 'new Worker("", { eval: true });'],
    hooks: ["PASS", 'import { register } from "node:module";', 'register("data:text/javascript,");'],
    bundler: ["PASS", 'import { transformSync } from "esbuild";', 'transformSync("1");'],
  };
  for (const [type, isolation] of [
    ["module", "check"],
    [undefined, "session"],
  ]) {
    const project = projectOf(type, cases).install("esbuild");
    // Without its cache, tsx has to start esbuild.
    const report = project.json(["run", "--isolation", isolation!], { env: { TSX_DISABLE_CACHE: "1" } });
    t.strictSame(outcomesOf(report), expectedOf(cases));
    const staleAfter = (file: string) => Object.keys(whileEdited(project, { [file]: "" }, staleness)).sort();
    t.strictSame(staleAfter("src/plugin.ts"), ["bundler", "hooks", "worker"], isolation);
  }
});
