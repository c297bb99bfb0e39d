// Runs in any process that loads a file with probes. It logs those that fire, and the slips that are raised afterwards.
import { appendFileSync, existsSync } from "node:fs";
import type { ProbeEvent } from "../../../../model/probe-event.js";
import { SlipWatcher } from "./slip-watcher.js";

/** Bound now, before a check can mock them. */
const [append, exists, { stringify }] = [appendFileSync, existsSync, JSON];
let watcher: { log: string; slips: SlipWatcher } | undefined;

/** With `folder`, the code below it is watched for slips, and the caller is taken for an edited function. */
export function fire(log: string, tag: number, probe: number, folder?: string): void {
  const write = (event: ProbeEvent): void => append(log, `${stringify(event)}\n`);
  write({ tag, probe });
  if (folder === undefined) return;
  if (watcher?.log !== log) {
    watcher?.slips.close();
    watcher = { log, slips: new SlipWatcher(folder, write, () => exists(log)) };
  }
  watcher.slips.markCaller();
}
