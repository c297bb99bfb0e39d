// Tells which project files take msdmd's own output, as in `msdmd run > log.txt`.
import { fstatSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { markerOf } from "../../languages/index.js";
import { realPathOf } from "../../project/real-path.js";

/** `named` count from the working directory. Source is an input whatever is written to it. */
export function outputFiles(root: string, paths: string[], named: string[] = []): string[] {
  const streams = [1, 2].flatMap((fd) => identityOf(() => fstatSync(fd)) ?? []);
  const isRedirected = (path: string): boolean =>
    streams.includes(identityOf(() => statSync(`${root}/${path}`)) ?? "");
  const isData = (path: string): boolean => !markerOf(path) && !path.startsWith("../");
  return [
    ...named.map((path) => relative(root, realPathOf(resolve(path)))).filter(isData),
    ...(streams.length > 0 ? paths.filter((path) => isData(path) && isRedirected(path)) : []),
  ];
}

function identityOf(stat: () => { isFile(): boolean; dev: number; ino: number }): string | undefined {
  try {
    const stats = stat();
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}
