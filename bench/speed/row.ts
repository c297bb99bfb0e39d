// One comparison of msdmd with a peer.
import { fileURLToPath } from "node:url";
import type { Contender } from "./measure.js";

export interface Row {
  /** Selects it on the command line. */
  name: string;
  work: string;
  peer: string;
  rounds: number;
  prepare(): [ours: Contender, peer: Contender];
}

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = `${CHECKOUT}dist/cli.cjs`;
export const NO_CACHE = { MSDMD_NO_CACHE: "1" };

export function msdmd(cwd: string, args: string[], prints: RegExp): Contender {
  return { command: [process.execPath, CLI, ...args], cwd, prints };
}

export function auditOf(cwd: string, contracts: number, ...flags: string[]): Contender {
  return msdmd(
    cwd,
    ["audit", ...flags],
    new RegExp(`^${contracts} contracts, ${contracts} checks, 0 gaps`, "m"),
  );
}
