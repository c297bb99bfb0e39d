// The user's job: learn which tests, declared or not, catch one edit.
import type { FalsifierResult, FalsifierVerdict } from "../../model/mutation.js";
import type { PromiseDraft } from "../../model/reports/harvest.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { locateFalsifier } from "../../mutation/falsifiers/locate.js";
import type { WrittenEdit } from "../../mutation/falsifiers/widen.js";
import { inconclusive } from "../../mutation/verifying/judge.js";
import type { Project } from "../reading/project.js";
import type { TreeOptions } from "../trials/try-contracts.js";
import { changesOf, editOf, placedIn } from "./edit.js";
import { type SuiteOptions, withSuite } from "./job.js";
import { verdictOn } from "./verdict.js";

export interface TriedEdit {
  changes: FalsifierResult["changes"];
  verdict: FalsifierVerdict;
  /** The narrowest first, which is the one that `verdict` confirms. `call` is absent where none can name the test. */
  catchers: (Omit<PromiseDraft["test"], "call"> & { call?: string; raises?: string })[];
  interrupted: boolean;
  notes: string[];
}

/** It records nothing. */
export function tryEdit(
  project: Project,
  edits: WrittenEdit[],
  options: SuiteOptions & Pick<TreeOptions, "overlay">,
): Promise<TriedEdit> {
  const files = locateFalsifier(
    { edits: edits.map((edit) => ({ ...edit, line: 1 })) },
    new EditableFiles(project),
  );
  if (!Array.isArray(files)) throw new UsageError(`the edit ${files.message}; ${files.remedy}`);
  const report: TriedEdit = {
    changes: changesOf({ files }),
    verdict: inconclusive("not-tried", "it was interrupted"),
    catchers: [],
    interrupted: false,
    notes: [],
  };
  return withSuite(project, options, report, async (suite) => {
    options.onStep?.(`trying the edit on ${suite.tests.length} tests`);
    const { verdict, catches } = await verdictOn(
      editOf(placedIn(files), suite.context.sources),
      [suite.tests],
      suite,
    );
    report.verdict = verdict;
    report.catchers = catches.map(({ test: { check, call }, raises }) => ({
      file: check.file,
      line: check.line,
      ...(call && { call }),
      ...(raises && { raises }),
    }));
  });
}
