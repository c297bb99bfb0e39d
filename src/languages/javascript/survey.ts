// How a JavaScript project is installed and tested, going by its package.json files and its lockfile.
import { parse } from "jsonc-parser";
import type { LanguageSetup, SurveyedProject } from "../setup.js";

const MANAGERS = [
  { lockfile: "package-lock.json", install: "npm ci", test: "npm test" },
  { lockfile: "npm-shrinkwrap.json", install: "npm ci", test: "npm test" },
  {
    lockfile: "pnpm-lock.yaml",
    install: "corepack enable && pnpm install --frozen-lockfile",
    test: "pnpm test",
  },
  { lockfile: "yarn.lock", install: "corepack enable && yarn install --frozen-lockfile", test: "yarn test" },
];
const WITHOUT_LOCKFILE = { install: "npm install", test: "npm test" };
/** Their tests may use globals, which say nothing of the runner. */
const RUNNERS = ["vitest", "jest", "mocha"];

export function survey({ prefix, sources, textAt, quoted }: SurveyedProject): LanguageSetup | undefined {
  const folders = foldersFrom(prefix).filter((folder) => textAt(`${folder}package.json`) !== undefined);
  if (folders.length + sources.length === 0) return undefined;
  const manifests: Record<string, Record<string, unknown> | undefined>[] = folders.map(
    (folder) => parse(textAt(`${folder}package.json`)!) ?? {},
  );
  const dependsOn = (name: string): boolean =>
    manifests.some((manifest) =>
      Object.keys(manifest).some((key) => key.endsWith("ependencies") && manifest[key]?.[name]),
    );
  const managerIn = (folder: string): (typeof MANAGERS)[number] | undefined =>
    MANAGERS.find(({ lockfile }) => textAt(folder + lockfile) !== undefined);
  const installed = folders.find(managerIn) ?? folders[0];
  const { install, test } = (installed !== undefined && managerIn(installed)) || WITHOUT_LOCKFILE;
  const script = folders[0] === prefix ? manifests[0]!["scripts"]?.["test"] : undefined;
  // `npm init` writes a script that only fails, and one that calls msdmd cannot be run under it.
  const runsTests =
    typeof script === "string" && /\S/.test(script) && !/no test specified|\bmsdmd\b/.test(script);
  return {
    frameworks: [
      ...sources.flatMap(({ outline }) => outline?.framework ?? []).filter((name) => name !== "globals"),
      ...RUNNERS.filter(dependsOn),
    ],
    installsMsdmd: dependsOn("msdmd"),
    installCommands:
      installed === undefined
        ? []
        : [installed ? `(cd ${quoted(`./${installed.slice(0, -1)}`)} && ${install})` : install],
    testCommand: runsTests ? test : undefined,
  };
}

/** The root and each folder above it, nearest first, as prefixes. */
function foldersFrom(prefix: string): string[] {
  return prefix === "" ? [""] : [prefix, ...foldersFrom(prefix.replace(/[^/]+\/$/, ""))];
}
