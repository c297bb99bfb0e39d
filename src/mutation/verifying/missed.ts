// Says why a contract's checks pass with a falsifier, since each cause has its own remedy.
import type { JobContext } from "../context.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import type { SearchedCheck } from "../search/searched-check.js";

export async function whyMissed(
  files: FalsifiedFile[],
  checks: SearchedCheck[],
  context: JobContext,
): Promise<string> {
  const names = files.map(({ file }) => file).join(" or ");
  if (!files.some(({ file }) => checks.some(({ base }) => base.mayRead(file))))
    return `its checks never load ${names}; have one use it, or if they run a built copy, set "mutation.build" in msdmd.json`;
  const reached = await Promise.all(files.map((file) => reachesEdit(file, checks, context)));
  if (reached.every((each) => each === false))
    return `its checks never run the edited code; add an input that meets the contract's "given"`;
  return `no assertion notices it: either no input meets the contract's "given" in a way that the edit changes, or nothing asserts its "then"`;
}

/** Undefined where the probes cannot tell. */
async function reachesEdit(
  { file, edits }: FalsifiedFile,
  checks: SearchedCheck[],
  { sources }: JobContext,
): Promise<boolean | undefined> {
  const module = await sources.module(file);
  if (typeof module === "string") return undefined;
  const inside = module.candidates.filter(
    (site) =>
      site.operator !== "emptied-body" &&
      edits.some(({ start, end }) => site.start < end && start < site.end),
  );
  if (inside.length === 0) return undefined;
  await Promise.all(checks.map((check) => check.survey([module])));
  return checks.some((check) => check.readsAsText(module) || inside.some((site) => check.reaches(site)));
}
