// Keeps a cache outside the project, where a damaged, foreign or unwritable one costs time and nothing else.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { crc32 } from "node:zlib";
import { BUILD } from "../model/version.js";

const MOST_FILES = 200;

export interface CacheFile<Value> {
  read(): Value | undefined;
  write(value: Value): void;
}

export function cacheFile<Value>(root: string, name: string): CacheFile<Value> {
  const header = (body: Buffer): string => JSON.stringify([BUILD, root, body.length, crc32(body)]);
  const locate = (): string => join(cacheFolder(), `${crc32(root).toString(16)}-${name}.json`);
  const isOff = !!process.env["MSDMD_NO_CACHE"];
  return {
    read() {
      if (isOff) return undefined;
      try {
        const bytes = readFileSync(locate());
        const split = bytes.indexOf("\n");
        const body = bytes.subarray(split + 1);
        return bytes.toString("utf8", 0, split) === header(body)
          ? (JSON.parse(body.toString()) as Value)
          : undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      if (isOff) return;
      let draft: string | undefined;
      try {
        mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
        const body = Buffer.from(JSON.stringify(value));
        draft = `${locate()}.${process.pid}`;
        writeFileSync(draft, Buffer.concat([Buffer.from(`${header(body)}\n`), body]));
        renameSync(draft, locate());
        evictOldest();
      } catch {
        if (draft) discard(draft);
      }
    },
  };
}

export function cacheFolder(): string {
  const base = process.env["XDG_CACHE_HOME"];
  return join(base && isAbsolute(base) ? base : join(homedir(), ".cache"), "msdmd");
}

function evictOldest(): void {
  const files = readdirSync(cacheFolder()).flatMap((name) =>
    name === "packages" ? [] : join(cacheFolder(), name),
  );
  if (files.length <= MOST_FILES) return;
  const aged = files.map((file) => ({ file, time: statSync(file).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { file } of aged.slice(MOST_FILES / 2)) discard(file);
}

function discard(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // A read-only cache stays as it is.
  }
}
