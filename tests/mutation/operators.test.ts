import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { MUTATE } from "../support/mutation.js";
import { Project } from "../support/project.js";

/** The functions are never called, so their mutants are listed without being tried. */
function mutantsOf(extension: string, code: string | ((header: string) => Buffer)) {
  const isPython = extension === "py";
  const header = contracts(isPython ? "#" : "//", "promise");
  const project = new Project({
    [`subject.${extension}`]: typeof code === "string" ? header + code : code(header),
    [isPython ? "test_it.py" : "it.test.ts"]: isPython
      ? `${checks("#", "test_it")}import subject\ndef test_it():\n    assert subject.NAME[0] == "é"\n`
      : `${checks("//", "checkIt")}import "./subject.js";\nexport function checkIt() {}`,
  });
  return project.json(MUTATE).mutants;
}

const brief = (mutants) => mutants.map(({ operator, diff }) => `${operator}: ${diff.split("\n+ ").at(-1)}`);

t.test("TypeScript: every operator, and no type, comment, import or key", async (t) => {
  const mutants = mutantsOf(
    "ts",
    `"use strict";
import type { Stats } from "node:fs";
type Mode = "on" | 1;
interface Shape { kind: "a"; stats: Stats }
declare const outside: true;
// 1 + 1
export function f(a: 1 | 2, b: string[]): Mode | void {
  if (a < 2) throw b;
  while (!b) a++;
  b.sort();
  g({ "key": false } as { key: false }, a && "x" + a);
  return(b.at(a));
}`,
  );
  t.strictSame(brief(mutants), [
    "emptied-body: export function f(a: 1 | 2, b: string[]): Mode | void {}",
    "condition: if (true) throw b;",
    "condition: if (false) throw b;",
    "comparison: if (a >= 2) throw b;",
    "boundary: if (a <= 2) throw b;",
    "literal: if (a < 3) throw b;",
    "removed-throw: if (a < 2) ;",
    "condition: while (false) a++;",
    "boolean: while (b) a++;",
    "removed-statement: while (!b) ;",
    "arithmetic: while (!b) a--;",
    "removed-call: ;",
    "removed-call: ;",
    'boolean: g({ "key": true } as { key: false }, a && "x" + a);',
    'boolean: g({ "key": false } as { key: false }, a || "x" + a);',
    'literal: g({ "key": false } as { key: false }, a && "mutated" + a);',
    "return-value: return undefined;",
    "removed-call: return(b);",
  ]);
});

t.test("Python: every operator, and no annotation, docstring or comment", async (t) => {
  const mutants = mutantsOf(
    "py",
    `"""A docstring."""
from __future__ import annotations
from typing import Literal, TYPE_CHECKING
__all__ = ["f"]
Mode = Literal["on", 1]
NAME = "é😀"
def f(a: Literal[1], b) -> "Mode":
    """1 + 1"""
    if (a) < 2: raise b  # 1 + 1
    b.sort()
    a -= b
    return "😀" is not b or not sorted(b)
if __name__ == "__main__":
    pass
`,
  );
  t.strictSame(brief(mutants), [
    'literal: NAME = "mutated"',
    "emptied-body: pass",
    "condition: if True: raise b  # 1 + 1",
    "condition: if False: raise b  # 1 + 1",
    "comparison: if (a) >= 2: raise b  # 1 + 1",
    "boundary: if (a) <= 2: raise b  # 1 + 1",
    "literal: if (a) < 3: raise b  # 1 + 1",
    "removed-throw: if (a) < 2: pass  # 1 + 1",
    "removed-call: pass",
    "removed-statement: pass",
    "arithmetic: a += b",
    "return-value: return None",
    'literal: return "mutated" is not b or not sorted(b)',
    'comparison: return "😀" is b or not sorted(b)',
    'boolean: return "😀" is not b and not sorted(b)',
    'boolean: return "😀" is not b or sorted(b)',
    'removed-call: return "😀" is not b or not b',
  ]);
  t.strictSame(new Set(mutants.map(({ status }) => status)), new Set(["killed", "unreached"]));
});

t.test("a mutant is the same however its file is saved, and wherever its line moves", async (t) => {
  const code = 'NAME = "é" * 2\n';
  const fatesOf = (save) => mutantsOf("py", save).map(({ id, status }) => `${id} ${status}`);
  const plain = fatesOf(code);
  t.equal(plain.length, 2);
  t.strictSame(
    fatesOf((header) => Buffer.from(`\uFEFF${header}\n\n${code}`.replaceAll("\n", "\r\n"))),
    plain,
  );
  t.strictSame(
    fatesOf((header) => Buffer.from(`# coding: latin-1\n${header}${code.trim()}`, "latin1")),
    plain,
  );
});
