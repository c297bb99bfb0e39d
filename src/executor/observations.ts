// Gathers what a process was seen to depend on.
import type { Fingerprint, Observed } from "../model/outcome.js";
import type { Observation } from "../model/protocol/ride.js";
import { fingerprintOfFile } from "../project/fingerprint.js";
import { repositoryPath } from "./frames.js";

export class Observations {
  readonly #seen = {
    read: new Set<string>(),
    listed: new Set<string>(),
    written: new Set<string>(),
    variable: new Set<string>(),
  };
  readonly #fingerprints = new Map<string, Fingerprint>();
  #everything = false;

  constructor(readonly root: string) {}

  add(observation: Observation): void {
    if (observation.how === "everything") return void (this.#everything = true);
    const subject =
      observation.how === "variable" ? observation.name : repositoryPath(this.root, observation.path);
    if (subject === undefined || this.#seen[observation.how].has(subject)) return;
    this.#seen[observation.how].add(subject);
    const fingerprint = observation.how === "read" && fingerprintOfFile(observation.path);
    if (fingerprint) this.#fingerprints.set(subject, fingerprint);
  }

  observed(): Observed {
    const { read, listed, written, variable } = this.#seen;
    return {
      read: [...read],
      listed: [...listed],
      written: [...written],
      variables: [...variable],
      fingerprints: Object.fromEntries(this.#fingerprints),
      everything: this.#everything,
    };
  }
}
