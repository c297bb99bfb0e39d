// Turns caught edits into drafts of promises that `mutate` will verify, each beside all the others and those declared.
import { PREFIX } from "../../audit/calls/resolution.js";
import { entryFor } from "../../audit/scaffold/entries.js";
import { type Declaration, UNKNOWN } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import type { PromiseDraft } from "../../model/reports/harvest.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { locateFalsifier } from "../../mutation/falsifiers/locate.js";
import { checksByContract, Neighbourhood } from "../../mutation/verifying/neighbours.js";
import { changesOf, type TrialEdit, editOf, overlap, placedIn, writtenOf } from "./edit.js";
import { wordsOfSubject } from "./subjects.js";
import { type Catch, isNoticed, type ProjectSuite } from "./suite.js";
import type { SuiteTest } from "./tests.js";

// === CONTRACTS ===
// id: draft_makes_no_falsifier_blunt
//   given: two past fixes in one module, where undoing one also fails the test of the other
//   then: only one becomes a draft, and the other is counted as blunt
//   class: evidence
// === END CONTRACTS ===

const MOST_CONFIRMATIONS = 2;
const FEWEST_TITLE_WORDS = 3;

/** A falsifier that is recorded, or that of a draft. */
interface Known {
  contract: Declaration;
  also: string[];
  edit: TrialEdit;
  draft?: PromiseDraft;
}

export class Drafts {
  readonly #known: Known[] = [];
  readonly #contracts: Declaration[];
  readonly #checksOf: (id: string) => Check[];
  readonly #drafted = new Map<string, Check>();

  /** `upcoming` gives the tests that may yet become checks of contracts in these files, so that one run asks them all. */
  constructor(
    readonly suite: ProjectSuite,
    readonly upcoming: (files: string[]) => SuiteTest[],
  ) {
    const { project, context } = suite;
    const editable = new EditableFiles(project);
    this.#contracts = [...project.graph.contracts];
    this.#checksOf = checksByContract(project.graph.checks);
    for (const contract of this.#contracts)
      for (const falsifier of project.falsifiers.get(contract.id) ?? []) {
        const files = locateFalsifier(falsifier, editable);
        if (Array.isArray(files))
          this.#known.push({
            contract,
            also: falsifier.also,
            edit: editOf(placedIn(files), context.sources),
          });
      }
  }

  /** The draft whose edit overlaps this one, or "recorded" where a falsifier's does. */
  overlapping({ files }: TrialEdit): PromiseDraft | "recorded" | undefined {
    const own = placedIn(files);
    const found = this.#known.find(({ edit }) =>
      placedIn(edit.files).some((other) => own.some((each) => overlap(each, other))),
    );
    return found && (found.draft ?? "recorded");
  }

  /** `subject` gives words where the test's title has too few. A string is why there is no draft. */
  async add(
    edit: TrialEdit,
    catches: Catch[],
    { subject, why }: { subject: string; why: string },
  ): Promise<PromiseDraft | "blunt" | "unconfirmed" | "unnamed"> {
    if (!catches.some(({ test }) => test.call)) return "unnamed";
    const [edits, { redact }] = [writtenOf(edit), this.suite.context.copies.settings];
    // A falsifier would put a secret that the change took out back into the project.
    if (JSON.stringify(redact(edits)) !== JSON.stringify(edits)) return "unconfirmed";
    const { file } = edit.files[0]!;
    let [refusal, confirmations]: ["blunt" | "unconfirmed", number] = ["blunt", 0];
    for (const found of catches.filter(({ test, blunt }) => test.call && !blunt)) {
      const { test, raises } = found;
      const then = promiseOf(test, subject);
      const contract = { id: this.#idFor(then, file), file, line: 1, fields: {} };
      const neighbourhood = new Neighbourhood([...this.#contracts, contract], (id) => {
        const check = id === contract.id ? test.check : this.#drafted.get(id);
        return check ? [check] : this.#checksOf(id);
      });
      if (await this.#bluntsAnother(test, neighbourhood)) continue;
      if (confirmations++ === MOST_CONFIRMATIONS) break;
      const { unrelated } = neighbourhood.of(contract, { also: [] }, filesOf(edit));
      const verdict = await this.suite.confirm(edit, found, unrelated);
      if (verdict.status !== "caught") refusal = "unconfirmed";
      else if (verdict.blunt) return "blunt";
      else {
        const draft: PromiseDraft = {
          id: contract.id,
          file,
          given: UNKNOWN,
          then,
          test: { file: test.check.file, line: test.check.line, call: test.call! },
          falsifier: { why, edits, ...(raises && { raises }) },
          changes: changesOf(edit),
          assertion: verdict.assertion,
        };
        this.#contracts.push(contract);
        this.#drafted.set(contract.id, test.check);
        this.#known.push({ contract, also: [], edit, draft });
        return draft;
      }
    }
    return refusal;
  }

  /** A falsifier becomes blunt when its module gains a promise whose check it fails. */
  async #bluntsAnother(test: SuiteTest, neighbourhood: Neighbourhood): Promise<boolean> {
    for (const known of this.#known) {
      const { unrelated } = neighbourhood.of(known.contract, known, filesOf(known.edit));
      if (!unrelated.some(({ check }) => check === test.check)) continue;
      await this.suite.try(known.edit, this.upcoming([known.contract.file, ...filesOf(known.edit)]));
      if (isNoticed(await this.suite.try(known.edit, [test]))) return true;
    }
    return false;
  }

  #idFor(words: string, file: string): string {
    const ids = [...this.#contracts, ...this.suite.project.graph.checks].map(({ id }) => id);
    // An entry's id is that of a check, so it is asked for among ids of that form.
    const { id } = entryFor({ call: PREFIX + words }, file, new Set(ids.map((each) => `check_${each}`)));
    return id.replace(/^check_(?=[a-z])/, "");
  }
}

function filesOf({ files }: TrialEdit): string[] {
  return files.map(({ file }) => file);
}

/** A suite's title, a table's template and a short name say less than the commit does. */
function promiseOf({ check: { target } }: SuiteTest, subject: string): string {
  const title =
    target!.type === "function"
      ? target!.name
          .replace(/^.*\./, "")
          .replace(/^test_?/i, "")
          .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
          .replaceAll("_", " ")
      : target!.type === "registration" && !target!.registration.computed && !target!.registration.table
        ? target!.registration.title
        : "";
  const isSentence = title.trim().split(/\s+/).length >= FEWEST_TITLE_WORDS;
  return (isSentence ? title : wordsOfSubject(subject) || title).replace(/\s+/g, " ").trim() || UNKNOWN;
}
