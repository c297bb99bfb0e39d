// The audit's negative test: the text of four faults, and the gap that each must cause.
import type { Marker } from "../../languages/index.js";
import type { TestSample } from "../../languages/reading.js";
import type { Gap, GapKind } from "../../model/graph.js";
import type { PlantedFault } from "./report.js";

export interface Seed {
  fault: PlantedFault;
  /** Whether it goes into a source module or a test file. */
  host: "source" | "test";
  /** To append to the host's text. */
  text: string;
  /** A declared test, for a project that holds only the files with CHECKS to account, and has no test in this language. */
  companion?: string;
  kind: GapKind;
  id: string;
}

export function seedsFor(sample: TestSample, marker: Marker): Seed[] {
  // This keeps planted names apart from the project's own.
  const tag = `planted_${sample.dialect}_fault`;
  const block = (name: string, id: string, fields: Record<string, string>): string =>
    [
      `=== ${name} ===`,
      `id: ${id}`,
      ...Object.entries(fields).map(([field, value]) => `  ${field}: ${value}`),
      `=== END ${name} ===`,
    ]
      .map((line) => `${marker} ${line}\n`)
      .join("");
  const check = (id: string, call: string): string =>
    block("CHECKS", id, {
      proves: `${tag}_no_such_contract`,
      call: `self::${call}`,
      mutates: "none",
      cleanup: "none",
    });
  const [orphan, phantom, unresolvable] = [`${tag}_orphan`, `${tag}_phantom`, `${tag}_unresolvable`];
  const [declared, undeclared] = [sample.test(phantom), sample.test(`${tag}_undeclared`)];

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
      text: check(phantom, declared.name) + declared.text,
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
      id: undeclared.name,
      text: undeclared.text,
      companion: check(phantom, declared.name) + declared.text,
    },
  ];
}

export function gapFrom(seed: Seed, file: string, gaps: Gap[]): Gap | undefined {
  return gaps.find((gap) => gap.kind === seed.kind && gap.id === seed.id && gap.file === file);
}
