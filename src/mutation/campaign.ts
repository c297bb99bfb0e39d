// Takes contracts through mutation: the clean runs, the surveys, then the mutants.
import pLimit from "p-limit";
import { pythonCommand } from "../executor/environment.js";
import type { Config } from "../model/config.js";
import { type Declaration, provenBy } from "../model/declaration.js";
import type { Check } from "../model/graph.js";
import { languageNameOf } from "../languages/index.js";
import type { MutationProgress } from "./report.js";
import type { ContractMutation } from "../model/mutation.js";
import type { SourceFacts } from "../model/source.js";
import type { Tree } from "../project/tree.js";
import { conclusionOf } from "./conclusion.js";
import { Inquiry } from "./inquiry.js";
import type { Memory } from "./memory.js";
import { editableFolders } from "../languages/python/mutants/dialect.js";
import { Laboratory } from "./scratch/laboratory.js";
import { layoutOf, MOST_IGNORED_MIB } from "./scratch/layout.js";
import type { Run } from "./scratch/station.js";
import { Sources } from "./sources.js";
import { Tally } from "./tally.js";
import { Witness } from "./witness.js";

export interface Campaign {
  tree: Tree;
  config: Config;
  facts: SourceFacts[];
  contracts: Declaration[];
  checks: Check[];
  memory: Memory;
  quick: boolean;
  jobs: number;
  timeoutScale: number;
  deny: string[];
  /** Hides secrets in what checks say. */
  redact: (text: string) => string;
  signal: AbortSignal;
  onProgress: (progress: MutationProgress) => void;
}

export interface CampaignResult {
  /** In the order given. An interruption leaves some out. */
  concluded: { inquiry: Inquiry; verdict: ContractMutation }[];
  trials: { run: number; reused: number };
  versions: Record<string, string>;
  notes: string[];
}

export async function runCampaign(campaign: Campaign): Promise<CampaignResult> {
  const { tree, config, contracts, checks, memory, jobs, timeoutScale, deny, redact, signal } = campaign;
  const python = pythonCommand(tree.root, config);
  const usesPython = checks.some(({ file }) => languageNameOf(file) === "python");
  const editable = usesPython ? await editableFolders(python, tree.root) : [];
  const layout = layoutOf(tree);
  const laboratory = new Laboratory(layout, jobs, { config, editable, timeoutScale, deny, redact, signal });
  const sources = new Sources(tree, campaign.facts, python);
  const tally = new Tally(contracts.length, campaign.onProgress);
  const around = {
    laboratory,
    sources,
    memory,
    defaultTimeoutMs: config.timeout * 1000,
    trials: { run: 0, reused: 0 },
  };
  const { minScore = 0 } = config.mutation;
  const stopsAtFirstKill = campaign.quick && minScore === 0;
  const width = stopsAtFirstKill ? Math.ceil(jobs / contracts.length) : jobs;
  const policy = { sources, waivers: config.waivers.mutants, stopsAtFirstKill, width, tally };
  const witnesses = new Map<Check, Promise<Witness>>();

  function witnessFor(check: Check): Promise<Witness> {
    if (!witnesses.has(check))
      witnesses.set(
        check,
        laboratory.run({ check, plantings: [] }).then((clean) => new Witness(check, clean, around)),
      );
    return witnesses.get(check)!;
  }

  async function open(contract: Declaration): Promise<Inquiry> {
    const own = checks.filter((check) => provenBy(check).includes(contract.id));
    const all = await Promise.all(own.filter(({ target }) => target).map(witnessFor));
    const passing = all.filter(({ clean }) => clean.outcome.status === "PASS");
    const inquiry = new Inquiry(contract, passing, policy);
    inquiry.obstacle = obstacleIn(
      own,
      all.map(({ clean }) => clean),
      config,
    );
    if (!inquiry.obstacle) await inquiry.prepare();
    tally.surveyed();
    return inquiry;
  }

  const finished = new Set<Inquiry>();
  let inquiries: Inquiry[] = [];
  try {
    inquiries = await Promise.all(contracts.map(open));
    // A few at a time, so that an interruption finds most of the work in finished contracts.
    const limit = pLimit(jobs);
    const pursue = async (inquiry: Inquiry): Promise<void> => {
      await inquiry.pursue();
      laboratory.stopIfInterrupted();
      finished.add(inquiry);
      tally.concluded(conclusionOf(inquiry, minScore).verified);
    };
    await Promise.all(inquiries.map((inquiry) => limit(pursue, inquiry)));
  } catch (error) {
    // Ctrl-C reaches the helper processes too, so anything may fail after it.
    if (!signal.aborted) throw error;
  } finally {
    await laboratory.close();
  }
  const isHindered = inquiries.some(({ obstacle }) => obstacle);
  return {
    concluded: inquiries
      .filter((each) => finished.has(each))
      .map((inquiry) => ({ inquiry, verdict: conclusionOf(inquiry, minScore) })),
    trials: around.trials,
    versions: laboratory.versions(),
    notes: [
      ...(campaign.quick && minScore > 0
        ? ['"mutation.minScore" needs every mutant tried, so --quick did not stop early']
        : []),
      ...(isHindered ? layout.tooLarge : []).map(
        (path) =>
          `${path} was left out of the scratch copy: git ignores it, and it is over ${MOST_IGNORED_MIB} MiB`,
      ),
    ],
  };
}

/** A skip that configuration waives, or that `--deny` asked for, leaves the contract to its other checks. */
function obstacleIn(own: Check[], cleanRuns: Run[], { waivers }: Config): string | undefined {
  if (own.length === 0) return "no check claims to prove it; declare one";
  const unresolved = own.find(({ target }) => !target);
  if (unresolved) return `the call of ${unresolved.id} does not resolve; \`msdmd audit\` says why`;
  const hasPass = cleanRuns.some(({ outcome }) => outcome.status === "PASS");
  for (const { check, outcome } of cleanRuns) {
    if (outcome.status === "PASS") continue;
    if (
      outcome.status === "SKIP" &&
      hasPass &&
      (outcome.reason === "denied" || Object.hasOwn(waivers.skipped, check.id))
    )
      continue;
    const [reason, message] =
      outcome.status === "FAIL"
        ? ["assertion", outcome.assertion.message]
        : [outcome.reason, outcome.message];
    return `${check.id} does not pass unmutated in the scratch copy (${outcome.status} ${reason}: ${message.split("\n")[0]!.slice(0, 300)}); see \`msdmd run ${check.id}\``;
  }
  return undefined;
}
