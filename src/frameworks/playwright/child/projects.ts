// Reads Playwright's configuration: which projects hold a file, and how many web servers it starts.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import picomatch from "picomatch";
import type { FilePatterns, FullConfig, FullProject } from "./api.js";

/** A project that picks its tests by title may hold none of the file's, so it is left out. */
export function projectsHolding(file: string, { projects }: FullConfig): string[] {
  const holds = (project: FullProject): boolean =>
    file.startsWith(`${project.testDir}/`) &&
    matches(project.testMatch, file) &&
    !matches(project.testIgnore, file) &&
    !picksByTitle(project);
  return projects.filter((project) => project.name !== "" && holds(project)).map(({ name }) => name);
}

export function picksByTitle({ grep, grepInvert }: Pick<FullConfig, "grep" | "grepInvert">): boolean {
  return String(grep) !== "/.*/" || !!grepInvert;
}

/** A reporter is told of no more than one, so the configuration's module, which has been loaded, is asked. */
export async function countWebServers({ configFile }: FullConfig): Promise<number> {
  if (!configFile) return 0;
  const loaded = (createRequire(configFile).cache[configFile]?.exports ??
    (await import(pathToFileURL(configFile).href))) as { default?: object };
  return [(Reflect.get(loaded.default ?? loaded, "webServer") as unknown) ?? []].flat().length;
}

function matches(patterns: FilePatterns, file: string): boolean {
  return [patterns]
    .flat()
    .some((pattern) =>
      typeof pattern === "string"
        ? picomatch.isMatch(file.slice(1), `**/${pattern}`, { dot: true, nocase: true })
        : file.search(pattern) >= 0,
    );
}
