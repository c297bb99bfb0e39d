// The audit's negative test: the text of four faults, and the gap that each must cause.
import type { Gap, GapKind } from "../../model/graph.js";
import type { PlantedFault, PlantLanguage } from "./report.js";

export interface Seed {
  fault: PlantedFault;
  /** Whether it goes into a source module or a test file. */
  host: "source" | "test";
  /** To append to the host's text. */
  text: string;
  kind: GapKind;
  id: string;
}

/** `tag` keeps planted names apart from the project's own. */
export function seedsFor(language: PlantLanguage, tag: string): Seed[] {
  const isPython = language === "python";
  const block = (name: string, id: string, fields: Record<string, string>): string =>
    [
      `=== ${name} ===`,
      `id: ${id}`,
      ...Object.entries(fields).map(([field, value]) => `  ${field}: ${value}`),
      `=== END ${name} ===`,
    ]
      .map((line) => `${isPython ? "#" : "//"} ${line}\n`)
      .join("");
  const check = (id: string, call: string): string =>
    block("CHECKS", id, {
      proves: `${tag}_no_such_contract`,
      call: `self::${call}`,
      mutates: "none",
      cleanup: "none",
    });
  const test = (name: string): string =>
    isPython ? `def ${name}():\n    pass\n` : `export function ${name}() {}\n`;
  const [orphan, phantom, unresolvable, undeclared] = [
    `${tag}_orphan`,
    `${tag}_phantom`,
    `${tag}_unresolvable`,
    `test_${tag}_undeclared`,
  ];

  return [
    {
      fault: "orphan contract",
      host: "source",
      kind: "unproven-contract",
      id: orphan,
      text: block("CONTRACTS", orphan, { given: "planted", then: "noticed" }),
    },
    {
      fault: "phantom proves",
      host: "test",
      kind: "unknown-contract",
      id: phantom,
      text: check(phantom, `test_${phantom}`) + test(`test_${phantom}`),
    },
    {
      fault: "unresolvable call",
      host: "test",
      kind: "unresolved-call",
      id: unresolvable,
      text: check(unresolvable, `test_${tag}_absent`),
    },
    {
      fault: "undeclared check",
      host: "test",
      kind: "undeclared-check",
      id: undeclared,
      text: test(undeclared),
    },
  ];
}

export function gapFrom(seed: Seed, file: string, gaps: Gap[]): Gap | undefined {
  return gaps.find((gap) => gap.kind === seed.kind && gap.id === seed.id && gap.file === file);
}
