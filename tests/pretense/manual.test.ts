// Each ```ts fence of the pages opens with its file's name. Together they are a project.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { CHECKOUT, Project, userEnvironment } from "../support/project.js";
import { outcomes } from "./projects.js";

const page = ["pretense", "pretense-search", "pretense-concurrency"]
  .map((name) => readFileSync(join(CHECKOUT, `docs/${name}.md`), "utf8"))
  .join("\n");
const files = Object.fromEntries(
  [...page.matchAll(/^```ts\n\/\/ (\S+)\n([^]*?)^```/gm)].map(([, file, code]) => [file!, code!]),
);
const project = new Project({ ...files, "package.json": '{ "type": "module" }' }).install(
  "msdmd",
  "tsx",
  "@types/node",
);

function node(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: project.root,
    env: userEnvironment(),
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
}

t.test("every snippet compiles, and every export is on the page", async (t) => {
  t.equal(Object.keys(files).length, page.split("```ts").length - 1);
  const index = join(CHECKOUT, "src/pretense/index.ts");
  const config = {
    extends: join(CHECKOUT, "tsconfig.json"),
    compilerOptions: { paths: { "msdmd/pretense": [index] } },
    include: ["src", "tests"],
  };
  project.write({ "tsconfig.check.json": JSON.stringify(config) });
  t.strictSame(node(join(CHECKOUT, "node_modules/typescript/lib/tsc.js"), "-p", "tsconfig.check.json"), {
    status: 0,
    output: "",
  });
  const names = [...readFileSync(index, "utf8").matchAll(/\{([^}]*)\}/g)].flatMap(([, list]) =>
    list!.match(/\w+/g)!,
  );
  t.strictSame(
    names.filter((name) => !new RegExp(`\\b${name}\\b`).test(page)),
    [],
  );
});

t.test("the failure reads as shown", async (t) => {
  const shown = /^```text\n(bank: [^]*?)\n```/m.exec(page)![1]!;
  const pattern = new RegExp(`^${shown.replace(/[.()[\]{}]/g, "\\$&").replaceAll("…", ".+")}$`);
  t.match(project.json(["run", "--seed", "1"]).results[0].message, pattern);
});

t.test("the scripts run, and the written test fails until the bug is fixed", async (t) => {
  const scripts = Object.keys(files).filter((file) => !/bank[.-]/.test(file));
  for (const file of scripts) t.strictSame(node("--import", "tsx", file), { status: 0, output: "" }, file);
  t.match(node("--import", "tsx", "tests/overdraw.test.ts"), {
    status: 1,
    output: /Missing expected rejection/,
  });
  project.write({ "src/bank.ts": files["src/bank.ts"]!.replace("left < -1", "left < 0") });
  t.equal(node("--import", "tsx", "tests/overdraw.test.ts").status, 0);
  t.strictSame(outcomes(project.json(["pretense"]).models), ["realBank PASS"]);
});
