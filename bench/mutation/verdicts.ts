// Pairs the mutants that both tools make, and settles each differing verdict by making the edit and running plain Node.
import { transformSync } from "esbuild";
import { type Measurement, MODULE, type ReportedMutant, runPlainly } from "./tools.js";

/** By msdmd's status, Stryker's, and what plain Node did. */
const ACCOUNTS: Record<string, string> = {
  "RuntimeError Killed throws": "an exception and no assertion failed the test; Stryker calls that a kill",
  "NoCoverage Survived passes": "no test runs that code; Stryker's coverage is coarser there",
  "Survived NoCoverage passes": "no test runs that code; msdmd's coverage is coarser there",
  "Killed Timeout never ends":
    "one check fails an assertion; Stryker runs the whole file, in which another loops",
  "RuntimeError Timeout never ends": "one check throws; Stryker runs the whole file, in which another loops",
};

export interface Difference {
  description: string;
  /** Undefined where nothing known explains it. */
  account: string | undefined;
}

export function compareVerdicts(
  ours: Measurement,
  theirs: Measurement,
): { shared: number; differences: Difference[] } {
  const theirsByProgram = new Map(theirs.mutants.map((each) => [programOf(theirs.source, each), each]));
  const oursByProgram = new Map(ours.mutants.map((each) => [programOf(ours.source, each), each]));
  const pairs = [...oursByProgram].flatMap(([program, mutant]) => {
    const twin = program === undefined ? undefined : theirsByProgram.get(program);
    return twin ? { mutant, twin, program: program! } : [];
  });
  const differences = pairs
    .filter(({ mutant, twin }) => mutant.status !== twin.status)
    .map(({ mutant, twin, program }) => {
      const truth = runPlainly(program);
      const { line, column } = mutant.location.start;
      return {
        description: `${MODULE}:${line}:${column} → ${mutant.replacement}: msdmd ${mutant.status}, Stryker ${twin.status}, in plain Node it ${truth}`,
        account: ACCOUNTS[`${mutant.status} ${twin.status} ${truth}`],
      };
    });
  return { shared: pairs.length, differences };
}

/** The tools replace different spans to make the same edit, so mutants are matched by the program that results. */
function programOf(
  source: string,
  { location: { start, end }, replacement }: ReportedMutant,
): string | undefined {
  const lines = source.split("\n");
  const offsetOf = ({ line, column }: typeof start): number =>
    lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
  try {
    return transformSync(source.slice(0, offsetOf(start)) + replacement + source.slice(offsetOf(end)), {
      minifyWhitespace: true,
    }).code;
  } catch {
    return undefined;
  }
}
