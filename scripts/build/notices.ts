// Writes out the licences of the packages whose code the bundles hold.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

const HEADING =
  "msdmd's bundles hold code from the packages below, each under the terms that follow its name.\n";
const RULE = "=".repeat(80);

/** `alsoHeld` names files whose code reached a bundle by some other way than an import. */
export function thirdPartyNotices(builds: Metafile[], alsoHeld: string[]): string {
  const held = builds
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file]!.bytesInOutput > 0));
  const folders = [...held, ...alsoHeld].flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll("\\", "/"))?.[0] ?? [],
  );
  const notices = new Set([...new Set(folders)].map(noticeOf));
  return [HEADING, ...[...notices].sort()].join("\n");
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const { name, version, license, author } = JSON.parse(read("package.json")) as Manifest;
  const files = readdirSync(folder).filter((file) =>
    /^(?:licen[cs]e|copying|notice|third.?party)/i.test(file),
  );
  if (files.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const holder = typeof author === "object" ? author.name : (author ?? "its authors");
  const texts = files.length > 0 ? files.sort().map(read) : [`By ${holder}. It comes with no licence file.`];
  const body = texts.map((text) => text.replaceAll("\r\n", "\n").trim()).join("\n\n");
  return `${RULE}\n${name} ${version}${license ? ` (${license})` : ""}\n${RULE}\n\n${body}\n`;
}
