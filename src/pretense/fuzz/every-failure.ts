// Fuzzes for `msdmd pretense`, which wants every failure as data. The symbol on a witness carries this shape's version.
import { Counterexample } from "../report/counterexample.js";
import { type Exploration, explore } from "../search/explore.js";
import type { FuzzReport } from "../search/report.js";
import { refuseEmptyPass } from "./fuzz.js";
import type { FuzzTarget } from "../sequence/sequence.js";

export interface WitnessResult extends FuzzReport {
  failures: {
    kind: Counterexample["kind"];
    message: string;
    transition?: string;
    expected: string;
    actual: string;
    seed: number;
    replay?: string;
  }[];
}

export type FindEveryFailure = (
  sizes: { runs?: number; steps?: number },
  publish: (result: WitnessResult) => void,
) => Promise<void>;

/** Publishes after each failure too, so that a later hang loses none. Rejects only for a mistake in the model. */
export async function findEveryFailure(
  target: FuzzTarget,
  publish: (result: WitnessResult) => void,
): Promise<void> {
  const tell = ({ report, found }: Exploration): void => {
    const failures = found.map((finding) => {
      const { kind, message, transition, expected, actual, seed, replay } = new Counterexample(
        target,
        finding,
      );
      return { kind, message, transition, expected, actual, seed, replay };
    });
    publish({ ...report, failures });
  };
  const exploration = await explore(target, tell);
  tell(exploration);
  if (exploration.mistake) throw exploration.mistake;
  if (exploration.found.length === 0) refuseEmptyPass(target, exploration.report);
}
