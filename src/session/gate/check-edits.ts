// What a change did to one check: to its tests, to the rest of their file, and to the helpers and data that they use.
import { posix } from "node:path";
import type { CoveringCheck } from "../../audit/against/succession.js";
import { untitledTextOf, withoutLayout, withoutOtherTests } from "../../audit/against/test-text.js";
import { hashOfChunks, hashOfValue } from "../../evidence/hash.js";
import { languageOf } from "../../languages/index.js";
import type { ProjectWithTexts } from "../against/base.js";
import type { ProposedChange } from "./change.js";
import { embeddedTestOf } from "./embedded-tests.js";
import type { OwnRun } from "./own-run.js";

export class CheckEdits {
  constructor(
    readonly change: ProposedChange,
    readonly own: OwnRun,
  ) {}

  /** Another test that comes or goes in the same file is no edit, and neither is a new data file. */
  isEdited(old: CoveringCheck, check: CoveringCheck): boolean {
    const { before, now, stranded } = this.change;
    const isText = this.#canRestore(old, check) && textOf(old, before) !== textOf(check, now);
    const isHelper = this.#helpersOf(check).some(
      (file) => languageOf(file) || before.tree.paths.includes(file),
    );
    return isText || isHelper || this.own.dependsOn(check, stranded) || this.cannotBeUndone(old, check);
  }

  /** Its edited tests share a file with the product's code, or a helper in the project cannot be put back. */
  cannotBeUndone(old: CoveringCheck, check: CoveringCheck): boolean {
    const { before, now, stranded } = this.change;
    const isChanged = !this.#canRestore(old, check) && ownTextOf(old, before) !== ownTextOf(check, now);
    const inProject = stranded.filter((path) => !path.startsWith("../"));
    return isChanged || this.own.dependsOn(check, inProject);
  }

  /** Changes with any further edit to today's check of this id. */
  stateOf(id: string): string {
    const { now, checks } = this.change;
    const check = checks.today.find((each) => each.id === id)!;
    const helpers = this.#helpersOf(check).map((file) => {
      const content = now.tree.read(file);
      const isCode = languageOf(file) || content.type !== "bytes";
      return [file, isCode ? withoutLayout(now.textOf(file)) : hashOfChunks([content.bytes])];
    });
    return hashOfValue([textOf(check, now), helpers]);
  }

  #canRestore(old: CoveringCheck, check: CoveringCheck): boolean {
    const { before, now, testSide } = this.change;
    return testSide.includes(old.file) || !!(embeddedTestOf(old, before) && embeddedTestOf(check, now));
  }

  /** A check that starts a subprocess depends on every file, so another test file counts only where it is named. */
  #helpersOf(check: CoveringCheck): string[] {
    const { now, testSide } = this.change;
    const isOtherTest = (file: string): boolean =>
      now.sources.some((facts) => facts.file === file && facts.role === "test") &&
      !now.textOf(check.file).includes(posix.parse(file).name);
    return testSide.filter(
      (file) => file !== check.file && !isOtherTest(file) && this.own.dependsOn(check, [file]),
    );
  }
}

function ownTextOf({ file, tests }: CoveringCheck, { textOf: read }: ProjectWithTexts): string {
  return tests.map((test) => [test.fingerprint, withoutLayout(untitledTextOf(test, read(file)))]).join();
}

/** Layout counts in an embedded test, since it holds the output that it expects. */
function textOf(check: CoveringCheck, project: ProjectWithTexts): string {
  return embeddedTestOf(check, project)?.text ?? withoutLayout(textForChecks(check.file, [check], project));
}

/** A file's text without the tests that none of these checks runs. A file with none of the checks is left whole. */
export function textForChecks(file: string, checks: CoveringCheck[], project: ProjectWithTexts): string {
  const lines = checks.flatMap((check) => (check.file === file ? check.tests.map(({ line }) => line) : []));
  const facts = project.sources.find((each) => each.file === file);
  return facts && lines.length > 0
    ? withoutOtherTests(facts, project.textOf(file), lines)
    : project.textOf(file);
}
