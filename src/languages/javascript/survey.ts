// How a JavaScript project is installed and tested, going by its package.json files and its lockfile.
import { parse } from "jsonc-parser";
import { foldersFrom, inFolder, type LanguageSetup, pinnedVersion, type SurveyedProject } from "../setup.js";

type Manifest = Record<string, Record<string, unknown> | undefined>;

/** It provides the version that `packageManager` names. Node 25 and later come without it. */
const COREPACK = "npm install --global --force corepack && corepack enable";
const BUN = { install: "npm install --global bun && bun install --frozen-lockfile", test: "bun run test" };
const MANAGERS = [
  { lockfile: "package-lock.json", install: "npm ci", test: "npm test" },
  { lockfile: "npm-shrinkwrap.json", install: "npm ci", test: "npm test" },
  {
    lockfile: "pnpm-lock.yaml",
    install: `${COREPACK} && pnpm install --frozen-lockfile`,
    test: "pnpm test",
  },
  { lockfile: "yarn.lock", install: `${COREPACK} && yarn install --frozen-lockfile`, test: "yarn test" },
  { lockfile: "bun.lock", ...BUN },
  { lockfile: "bun.lockb", ...BUN },
];
const WITHOUT_LOCKFILE = { install: "npm install", test: "npm test" };
/** Their tests may use globals, which say nothing of the runner. */
const RUNNERS = ["vitest", "jest", "mocha"];

export function survey(project: SurveyedProject): LanguageSetup | undefined {
  const { prefix, sources, textAt } = project;
  const folders = foldersFrom(prefix).filter((folder) => textAt(`${folder}package.json`) !== undefined);
  if (folders.length + sources.length === 0) return undefined;
  const manifests: Manifest[] = folders.map((folder) => parse(textAt(`${folder}package.json`)!) ?? {});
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
    ...nodeFor(project, manifests),
    installCommands: installed === undefined ? [] : [inFolder(project, installed, install)],
    testCommand: runsTests ? test : undefined,
  };
}

/** A version file, else Volta's pin, else the newest major version that `engines` names, where it excludes the default. */
function nodeFor(project: SurveyedProject, manifests: Manifest[]): Pick<LanguageSetup, "node" | "warning"> {
  const field = (name: string): string =>
    String(manifests.map((manifest) => manifest[name]?.["node"]).find(Boolean) ?? "");
  const pinned = pinnedVersion(project, [".nvmrc", ".node-version"], "nodejs|node");
  const range = field("engines");
  const majors = [...range.matchAll(/(<?)\s*v?(\d+)[\d.x]*/g)].map(
    ([, below, major]) => Number(major) - (below ? 2 - (Number(major) % 2) : 0),
  );
  const isOpen = range.includes(">") && !range.includes("<");
  const allowed = majors.length > 0 ? String(Math.max(...majors, isOpen ? 22 : 0)) : undefined;
  const version = pinned?.version ?? /^\d[\d.]*$/.exec(field("volta"))?.[0] ?? allowed;
  if (version === undefined) return {};
  const [major = Infinity, minor = Infinity] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major < 20 || (major === 20 && minor < 19))
    return {
      warning: `the project asks for Node ${version}, and msdmd needs 20.19 or later, so the job uses a newer one`,
    };
  // nvm's "lts/*", "lts/jod", "node" and "22.x" are the images "lts", "jod", "latest" and "22".
  const tag = version.replace(/^lts\/(?=\w)|\/\*$|\.[x*].*/g, "").replace(/^(?:node|stable)$/, "latest");
  return { node: { version: tag.toLowerCase(), ...(pinned && { file: pinned.file }) } };
}
