// Fuzzes for `msdmd pretense`, which wants every failure as data. The symbol on a witness carries this shape's version.
import { Counterexample } from "./counterexample.js";
import { type Exploration, explore, type FuzzReport } from "./explore.js";
import { refuseEmptyPass } from "./fuzz.js";
import type { Subject } from "./sequence.js";

export interface Survey extends FuzzReport {
  failures: {
    message: string;
    transition?: string;
    expected: string;
    actual: string;
    seed: number;
    replay?: string;
  }[];
}

export type Surveyor = (
  sizes: { runs?: number; steps?: number },
  publish: (survey: Survey) => void,
) => Promise<void>;

/** Publishes after each failure too, so that a later hang loses none. Rejects only for a mistake in the model. */
export async function survey(subject: Subject, publish: (survey: Survey) => void): Promise<void> {
  const tell = ({ report, found }: Exploration): void => {
    const failures = found.map((finding) => {
      const { message, transition, expected, actual, seed, replay } = new Counterexample(subject, finding);
      return { message, transition, expected, actual, seed, replay };
    });
    publish({ ...report, failures });
  };
  const exploration = await explore(subject, tell);
  tell(exploration);
  if (exploration.mistake) throw exploration.mistake;
  if (exploration.found.length === 0) refuseEmptyPass(subject, exploration.report);
}
