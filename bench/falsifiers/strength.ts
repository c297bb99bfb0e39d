// Counts the strong and the weak checks of corpus/ that falsifiers verify: `npx tsx bench/falsifiers/strength.ts`.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { type Files, mutateIn, withProject } from "./project.js";

type Edits = Record<string, Record<string, Record<"fine" | "crude", [string, string]>>>;

const corpus = (path: string): URL => new URL(`corpus/${path}`, import.meta.url);
const edits = parse(readFileSync(corpus("edits.yaml"), "utf8")) as Edits;

for (const kind of ["fine", "crude"] as const) {
  for (const strength of ["strong", "weak"]) {
    const files = { ...projectOf(strength), ...falsifiersOf(kind) };
    const { contracts } = withProject(files, (root) =>
      mutateIn(root, ["--quick", "--timeout-scale", "5"]),
    ).report;
    const verified = contracts.filter((each) => each.verified);
    const caught = contracts
      .flatMap(({ falsifiers = [] }) => falsifiers)
      .filter((each) => each.status === "caught");
    console.log(
      `${kind} falsifiers, ${strength} checks: ${verified.length} of ${contracts.length} verified; ${caught.length} falsifiers caught, ${caught.filter(({ blunt }) => blunt).length} of them blunt`,
    );
  }
}

for (const strength of ["strong", "weak"]) {
  const { contracts } = withProject(projectOf(strength), (root) =>
    mutateIn(root, ["--timeout-scale", "5"]),
  ).report;
  const killers = contracts.filter(({ killed }) => killed > 0);
  console.log(`generated mutants, ${strength} checks: ${killers.length} of ${contracts.length} kill one`);
}

/** Each test is named for its contract, so its CHECKS entry can be written here. */
function projectOf(strength: string): Files {
  const files: Files = { "package.json": '{ "type": "module" }' };
  for (const name of readdirSync(corpus("src")))
    files[`src/${name}`] = readFileSync(corpus(`src/${name}`), "utf8");
  for (const name of readdirSync(corpus(strength))) {
    const text = readFileSync(corpus(`${strength}/${name}`), "utf8");
    const entries = [...text.matchAll(/\btest_(\w+)/g)].flatMap(([test, id]) => [
      `id: check_${id}`,
      ...[`proves: ${id}`, `call: self::${test}`, "mutates: none", "cleanup: none"].map(
        (field) => `  ${field}`,
      ),
    ]);
    const marker = name.endsWith(".py") ? "#" : "//";
    const block = ["=== CHECKS ===", ...entries, "=== END CHECKS ==="].map((line) => `${marker} ${line}\n`);
    files[`tests/${name}`] = block.join("") + text;
  }
  return files;
}

function falsifiersOf(kind: "fine" | "crude"): Files {
  return Object.fromEntries(
    Object.entries(edits).flatMap(([file, own]) =>
      Object.entries(own).map(([id, { [kind]: pair }]) => [
        `msdmd.falsifiers/${id}.yaml`,
        JSON.stringify([{ why: kind, edits: [{ file, find: pair[0], replace: pair[1] }] }]),
      ]),
    ),
  );
}
