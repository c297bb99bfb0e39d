// A text buffer with undo, whose positions depend on what was typed before.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, model, text } from "../../../src/pretense/index.js";
import { always, commandsFor, index, specimen } from "../specimen.js";

class Editor {
  #text = "";
  readonly #inverses: [at: number, length: number, put: string][] = [];

  constructor(readonly buggy: boolean) {}

  insert(at: number, piece: string): void {
    this.#inverses.push([at, piece.length, ""]);
    this.#text = spliced(this.#text, at, 0, piece);
  }

  erase(at: number, length: number): void {
    const [last, gone] = [this.#inverses.at(-1), this.#text.slice(at, at + length)];
    const follows = this.buggy && last?.[1] === 0 && last[0] === at && length > 1;
    this.#inverses.push([follows ? at + 1 : at, 0, gone]);
    this.#text = spliced(this.#text, at, length, "");
  }

  undo(): void {
    this.#text = spliced(this.#text, ...this.#inverses.pop()!);
  }

  read(): string {
    return this.#text;
  }
}

function spliced(whole: string, at: number, length: number, put: string): string {
  return whole.slice(0, at) + put + whole.slice(at + length);
}

const now = (versions: string[]): string => versions.at(-1)!;
const command = commandsFor<string[], Editor>();

export const editor = specimen({
  name: "editor",
  bug: "undoing the second of two erasures at one place puts the text back one too far",
  create: (buggy) => new Editor(buggy),
  minimal: [
    async (step) => {
      await step("insert", 0, "aaab");
      await step("erase", 0, 1);
      await step("erase", 0, 2);
      await step("undo");
      await step("read");
    },
  ],
  model: model<Editor>()
    .state(() => [""])
    .on("insert", {
      args: [(s) => int({ min: 0, max: now(s).length }), text(/[a-c]{1,6}/)],
      update: (s, [at, piece]) => s.push(spliced(now(s), at, 0, piece)),
    })
    .on("erase", {
      args: [
        (s) => int({ min: 0, max: now(s).length - 1 }),
        (s, [at]) => int({ min: 1, max: now(s).length - at }),
      ],
      update: (s, [at, length]) => s.push(spliced(now(s), at, length, "")),
    })
    .on("undo", { requires: (s) => s.length > 1, update: (s) => s.pop() })
    .on("read", { returns: now }),
  shadow: () => [""],
  commands: [
    command(
      [index, fc.string({ unit: fc.constantFrom("a", "b", "c"), minLength: 1, maxLength: 6 })],
      always,
      (m, real, i, piece) => {
        const at = i % (now(m).length + 1);
        real.insert(at, piece);
        m.push(spliced(now(m), at, 0, piece));
      },
    ),
    command(
      [fc.oneof(fc.nat(1), index), fc.oneof(fc.nat(1), index)],
      (m) => now(m) !== "",
      (m, real, i, n) => {
        const at = i % now(m).length;
        const length = 1 + (n % (now(m).length - at));
        real.erase(at, length);
        m.push(spliced(now(m), at, length, ""));
      },
    ),
    command(
      [],
      (m) => m.length > 1,
      (m, real) => {
        real.undo();
        m.pop();
      },
    ),
    command([], always, (m, real) => assert.equal(real.read(), now(m))),
  ],
});
