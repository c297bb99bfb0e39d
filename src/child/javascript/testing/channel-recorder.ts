// Records the tests of a process that msdmd started for one file's checks, and reports on the private channel.
import { basename } from "node:path";
import type { CallTarget } from "../../../model/graph.js";
import type { Outcome, Thrown } from "../../../model/outcome.js";
import { type EndedTest, outcomeOfTests } from "../../../model/outcome-of-tests.js";
import type { ChildMessage, KeyedTarget } from "../../../model/protocol/child.js";
import { isNamedBy } from "../../../model/test-id.js";
import { outcomeOfReturn } from "../thrown.js";
import type { Body, PlainFunction, Recorder, RecordedTest, Registered } from "./adapter.js";

/** A target may name many tests. It starts with the first, and ends once none is left to end. */
interface Tally extends KeyedTarget {
  unended: number;
  running: number;
  isOpen: boolean;
  ended: EndedTest[];
}

export class ChannelRecorder implements Recorder {
  readonly selects = true;
  /** The file's top-level functions, once it has loaded. */
  exposed: Record<string, Body> = {};
  #file = "";
  #tallies: Tally[] = [];

  constructor(readonly send: (message: ChildMessage) => void) {}

  expect(file: string, targets: KeyedTarget[]): void {
    this.#file = file;
    this.#tallies = targets.map((each) => ({ ...each, unended: 0, running: 0, isOpen: false, ended: [] }));
  }

  targetsIn(file: string): CallTarget[] {
    return file === this.#file ? this.#tallies.map(({ target }) => target) : [];
  }

  collect(file: string, test: Registered): RecordedTest {
    const tallies = file === this.#file ? this.#tallies.filter(({ target }) => isNamedBy(target, test)) : [];
    return this.#record(tallies, test.path);
  }

  plainFunctions(): PlainFunction[] {
    return this.#tallies.flatMap((tally) => {
      if (tally.target.type !== "function") return [];
      const { name, binding } = tally.target;
      const [check, recording] = [this.exposed[binding], this.#record([tally], [name])];
      if (typeof check !== "function") {
        recording.end(notRun(`${name} is not a function once the file has loaded`));
        return [];
      }
      let returned = notRun(`${name} never returned`);
      const body = async (): Promise<void> => void (returned = outcomeOfReturn(await check()));
      const end = (outcome: Outcome): void => recording.end(outcome.status === "PASS" ? returned : outcome);
      return { name, body, recording: { ...recording, end } };
    });
  }

  loadFailed(_file: string, thrown: Thrown): void {
    this.send({ type: "load-failed", thrown });
  }

  refuse(file: string, outcome: Outcome): void {
    this.#record(this.#tallies, [basename(file)]).end(outcome);
  }

  trouble(thrown: Thrown): void {
    this.send({ type: "trouble", thrown });
  }

  /** Checks that shared a troubled process run again apart, which is surer than the framework's blame. */
  excuseUncaught(): void {}

  /** For the end of a process that loaded its file and had no trouble. */
  reportUnended(): void {
    for (const { key, target, unended, running, ended } of this.#tallies) {
      const worst = ended.length > 0 ? outcomeOfTests(target, ended) : undefined;
      if (running > 0 || (worst && unended === 0)) continue;
      const why =
        unended > 0
          ? "a test that it names never ran"
          : "the file registered no such test when it was loaded";
      this.send({ type: "end", key, outcome: worst && worst.status !== "PASS" ? worst : notRun(why) });
    }
  }

  #record(tallies: Tally[], path: string[]): RecordedTest {
    let state: "waiting" | "running" | "ended" = "waiting";
    for (const tally of tallies) tally.unended++;
    const begin = (): undefined => {
      if (state !== "waiting") return;
      state = "running";
      for (const tally of tallies) {
        tally.running++;
        if (!tally.isOpen) this.send({ type: "start", key: tally.key });
        tally.isOpen = true;
      }
    };
    const end = (outcome: Outcome): void => {
      if (state === "ended") return;
      for (const tally of tallies) {
        if (state === "running") tally.running--;
        tally.ended.push({ path, key: String(tally.ended.length), endings: [{ outcome }] });
        if (--tally.unended > 0) continue;
        tally.isOpen = false;
        this.send({ type: "end", key: tally.key, outcome: outcomeOfTests(tally.target, tally.ended) });
      }
      state = "ended";
    };
    return { isNamed: tallies.length > 0, begin, end };
  }
}

function notRun(message: string): Outcome {
  return { status: "ERROR", reason: "not-run", message };
}
