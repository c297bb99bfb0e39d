// Gathers what a process was seen to depend on.
import type { Fingerprint, Observed } from "../model/outcome.js";
import type { Observation } from "../model/protocol/observation.js";
import { fingerprintOfFile } from "../project/fingerprint.js";
import { repositoryPath } from "./frames.js";

export class Observations {
  readonly #seen = {
    read: new Set<string>(),
    listed: new Set<string>(),
    written: new Set<string>(),
    searched: new Set<string>(),
    installed: new Set<string>(),
  };
  readonly #stamps = new Map<string, number[]>();
  readonly #fingerprints = new Map<string, Fingerprint>();
  #everything = false;

  constructor(readonly root: string) {}

  add(observation: Observation): void {
    if (observation.how === "everything") return void (this.#everything = true);
    const { how, path } = observation;
    const subject = how === "searched" || how === "installed" ? path : repositoryPath(this.root, path);
    if (subject === undefined) return;
    this.#seen[how].add(subject);
    if (observation.how !== "read" || observation.changedAt === undefined) return;
    this.#stamps.set(subject, [...(this.#stamps.get(subject) ?? []), observation.changedAt]);
    const fingerprint = !this.#fingerprints.has(subject) && fingerprintOfFile(path);
    if (fingerprint) this.#fingerprints.set(subject, fingerprint);
  }

  observed(): Observed {
    const { read, listed, written, searched, installed } = this.#seen;
    return {
      read: [...read],
      listed: [...listed],
      written: [...written],
      searched: [...searched],
      installed: [...installed],
      stamps: Object.fromEntries(this.#stamps),
      fingerprints: Object.fromEntries(this.#fingerprints),
      everything: this.#everything,
    };
  }
}
