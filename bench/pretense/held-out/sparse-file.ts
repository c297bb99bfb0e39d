// A file kept in pages of eight bytes, which can be cut short and grown.
import assert from "node:assert/strict";
import fc from "fast-check";
import { array, int, model } from "../../../src/pretense/index.js";
import { always, commandsFor, specimen } from "../specimen.js";

const PAGE = 8;
const LARGEST = 40;

class SparseFile {
  readonly #pages = new Map<number, number[]>();
  #size = 0;

  constructor(readonly buggy: boolean) {}

  write(offset: number, bytes: number[]): void {
    for (const [at, byte] of bytes.entries()) {
      const page = Math.floor((offset + at) / PAGE);
      if (!this.#pages.has(page)) this.#pages.set(page, []);
      this.#pages.get(page)![(offset + at) % PAGE] = byte;
    }
    this.#size = Math.max(this.#size, offset + bytes.length);
  }

  resize(size: number): void {
    for (const page of this.#pages.keys()) if (page * PAGE >= size) this.#pages.delete(page);
    if (!this.buggy) this.#pages.get(Math.floor(size / PAGE))?.splice(size % PAGE);
    this.#size = size;
  }

  checksum(): number {
    let sum = 0;
    for (let at = 0; at < this.#size; at++) sum += this.#pages.get(Math.floor(at / PAGE))?.[at % PAGE] ?? 0;
    return sum;
  }
}

function resize(content: number[], size: number): void {
  while (content.length < size) content.push(0);
  content.length = size;
}

function write(content: number[], offset: number, bytes: number[]): void {
  resize(content, Math.max(content.length, offset));
  content.splice(offset, bytes.length, ...bytes);
}

const sumOf = (content: number[]): number => content.reduce((sum, byte) => sum + byte, 0);
const PLACE = int({ min: 0, max: LARGEST });
const command = commandsFor<number[], SparseFile>();

export const sparseFile = specimen({
  name: "sparse-file",
  bug: "cutting a page short leaves its bytes, which return when the file grows",
  create: (buggy) => new SparseFile(buggy),
  minimal: [
    async (step) => {
      await step("write", 1, [1]);
      for (const size of [1, 2]) await step("resize", size);
      await step("checksum");
    },
  ],
  model: model<SparseFile>()
    .state((): number[] => [])
    .on("write", {
      args: [PLACE, array(int({ min: 0, max: 255 }), { minLength: 1, maxLength: 6 })],
      update: (s, [offset, bytes]) => write(s, offset, bytes),
    })
    .on("resize", { args: [PLACE], update: (s, [size]) => resize(s, size) })
    .on("checksum", { returns: sumOf }),
  shadow: (): number[] => [],
  commands: [
    command(
      [fc.nat(LARGEST), fc.array(fc.nat(255), { minLength: 1, maxLength: 6 })],
      always,
      (m, real, offset, bytes) => {
        real.write(offset, bytes);
        write(m, offset, bytes);
      },
    ),
    command([fc.nat(LARGEST)], always, (m, real, size) => {
      real.resize(size);
      resize(m, size);
    }),
    command([], always, (m, real) => assert.equal(real.checksum(), sumOf(m))),
  ],
});
