// The flags that say how checks are run in a scratch copy, which `mutate` and `falsify` share.
import { listOf } from "../../model/declaration.js";
import type { Arguments, Flag } from "../command.js";
import type { TrialOptions } from "../../session/trials/try-contracts.js";

export const TRIAL_FLAGS: Record<string, Flag> = {
  jobs: { type: "string", value: "N", help: "edits to try at once (default: one for each processor)" },
  deny: { type: "list", value: "SURFACE", help: "leave out checks that mutate this surface" },
  allow: {
    type: "list",
    value: "SURFACE",
    help: "let generated mutants run under checks that mutate this surface (hmmm: that do not say)",
  },
  "timeout-scale": { type: "string", value: "X", help: "multiply every timeout, for a slow machine" },
};

export function trialOptionsOf(args: Arguments): TrialOptions {
  return {
    jobs: args.number("jobs", { integer: true, min: 1 }),
    deny: args.list("deny").flatMap(listOf),
    allow: args.list("allow").flatMap(listOf),
    timeoutScale: args.number("timeout-scale", { min: 0.001 }),
  };
}
