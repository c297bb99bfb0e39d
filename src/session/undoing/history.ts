// Reads past commits, with the text of the files that each of them changed.
import { UsageError } from "../../model/usage-error.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { blobsOf } from "../../project/git/blobs.js";
import type { Repository } from "../../project/git/repository.js";
import type { TextChange } from "./hunks.js";

const USUAL_COUNT = 300;
const LOG_FLAGS = [
  "--no-merges",
  "--no-show-signature",
  "--full-history",
  "--raw",
  "--no-abbrev",
  "-M",
  "-z",
  "--encoding=UTF-8",
  "--format=%x00%x00%H%x00%s%x00%b%x00",
];
/** A file's two blobs and its path, as `--raw -z` prints them. A renamed file has its former path first. */
const RAW_FILE = /:\d+ (?!1[26]0000)\d+ (\w+) (\w+) (?:R\d+\0[^\0]*|[AMD])\0([^\0]*)\0/g;

export interface Commit {
  hash: string;
  subject: string;
  body: string;
  /** From the project's root. */
  files: string[];
  /** Reads the files that are wanted. */
  changes(isWanted: (file: string) => boolean): TextChange[];
}

/** Newest first, without merges. A range with no lower end, such as a branch, gives its last commits. */
export function commitsIn(repository: Repository, range = "HEAD"): Commit[] {
  const { prefix, spawn, ask } = repository;
  if (range === "HEAD" && ask(["rev-parse", "--verify", "--quiet", "HEAD"]) === undefined) return [];
  const { status, stdout } = spawn([
    "log",
    ...(range.includes("..") ? [] : [`--max-count=${USUAL_COUNT}`]),
    ...LOG_FLAGS,
    `--relative=${prefix}`,
    "--end-of-options",
    range,
    "--",
    ...(prefix ? [prefix] : []),
  ]);
  if (status !== 0)
    throw new UsageError(
      `git knows no commits ${JSON.stringify(range)}; give a range such as v1.0..HEAD or HEAD~50..`,
    );
  const blobs = blobsOf(repository);
  const exists = (id: string): boolean => /[^0]/.test(id);
  const textOf = (id: string): string => {
    const content = exists(id) ? blobs.read(id) : undefined;
    return content?.type === "bytes" ? normalise(decode(content.bytes).text) : "";
  };
  const records = stdout.toString().split(/\0\0(?=[\da-f]{40,64}\0)/);
  return records.slice(1).map((record) => {
    const [hash = "", subject = "", body = "", ...raw] = record.split("\0");
    const files = [...`${raw.join("\0")}\0`.matchAll(RAW_FILE)].map(([, before, after, file]) => ({
      file: file!,
      ids: [before!, after!] as const,
    }));
    const changes: Commit["changes"] = (isWanted) => {
      const wanted = files.filter(({ file }) => isWanted(file));
      blobs.expect(wanted.flatMap(({ ids }) => ids).filter(exists));
      return wanted.map(({ file, ids }) => ({ file, before: textOf(ids[0]), after: textOf(ids[1]) }));
    };
    return { hash, subject, body, files: files.map(({ file }) => file), changes };
  });
}
