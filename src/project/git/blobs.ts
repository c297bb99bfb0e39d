// Reads git's blobs in bulk: one git for many files, in bounded memory.
import { closeSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { UsageError } from "../../model/usage-error.js";
import { type Content, MAX_SOURCE_BYTES } from "../tree.js";
import { chunksOf } from "../working-tree.js";
import { gitFailure, type Repository } from "./repository.js";

/** Above the limit for one file, so every batch holds at least one whole blob, or shows it to be oversized. */
const BATCH_BYTES = 2 * MAX_SOURCE_BYTES;

export interface Blobs {
  /** These will be read next, in this order. */
  expect(ids: string[]): void;
  read(id: string): Content;
}

export function blobsOf(repository: Repository): Blobs {
  let expected: string[] = [];
  let batch = new Map<string, Content>();
  return {
    expect(ids) {
      expected = [...new Set(ids)];
    },
    read(id) {
      if (batch.has(id)) return batch.get(id)!;
      const at = expected.indexOf(id);
      if (at < 0) return readBatch(repository, [id]).get(id)!;
      batch = readBatch(repository, expected.slice(at));
      expected = expected.slice(at + batch.size);
      return batch.get(id)!;
    },
  };
}

/** As many of `ids`, from the first, as fit. */
function readBatch(repository: Repository, ids: string[]): Map<string, Content> {
  const result = repository.spawn(["cat-file", "--batch", "--buffer"], {
    input: Buffer.from(`${ids.join("\n")}\n`),
    maxBuffer: BATCH_BYTES,
  });
  const output = result.stdout ?? Buffer.alloc(0);
  const batch = new Map<string, Content>();
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", offset) + 1;
    if (start === 0) break;
    const [, type, length] = output.toString("latin1", offset, start - 1).split(" ");
    const size = Number(length);
    // A file that could not be read would seem to have declared nothing.
    if (type !== "blob")
      throw new UsageError(
        `git has no object ${id}; if this clone is partial, fetch it again without --filter`,
      );
    offset = start + size + 1;
    if (size > MAX_SOURCE_BYTES) batch.set(id, { type: "oversized", chunks: () => stream(repository, id) });
    else if (offset <= output.length)
      batch.set(id, { type: "bytes", bytes: output.subarray(start, offset - 1) });
    else break;
  }
  if (batch.size === 0) throw gitFailure("cat-file", result);
  return batch;
}

/** Through a file, since a synchronous child's output cannot be read in pieces. */
function* stream(repository: Repository, id: string): Generator<Buffer> {
  const folder = mkdtempSync(`${tmpdir()}/msdmd-blob-`);
  const fd = openSync(`${folder}/blob`, "w");
  try {
    const result = repository.spawn(["cat-file", "blob", id], { stdio: ["ignore", fd, "pipe"] });
    if (result.status !== 0) throw gitFailure("cat-file", result);
    yield* chunksOf(`${folder}/blob`);
  } finally {
    closeSync(fd);
    rmSync(folder, { recursive: true, force: true });
  }
}
