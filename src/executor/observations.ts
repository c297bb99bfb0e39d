// Gathers what a process was seen to depend on.
import type { Observed } from "../model/outcome.js";
import type { Observation } from "../model/protocol.js";
import { repositoryPath } from "./frames.js";

export class Observations {
  readonly #seen = {
    read: new Set<string>(),
    listed: new Set<string>(),
    written: new Set<string>(),
    variable: new Set<string>(),
  };
  #everything = false;

  constructor(readonly root: string) {}

  add(observation: Observation): void {
    if (observation.how === "everything") return void (this.#everything = true);
    const subject =
      observation.how === "variable" ? observation.name : repositoryPath(this.root, observation.path);
    if (subject !== undefined) this.#seen[observation.how].add(subject);
  }

  observed(): Observed {
    const { read, listed, written, variable } = this.#seen;
    return {
      read: [...read],
      listed: [...listed],
      written: [...written],
      variables: [...variable],
      everything: this.#everything,
    };
  }
}
