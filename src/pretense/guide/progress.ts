// What the search has reached so far: distinct states for the report, and views for the guide.
import { mistakeIn } from "../errors.js";
import type { Observer } from "../model/model.js";
import type { FuzzTarget, NowOrLater, PerformedStep, Sequence } from "../sequence/sequence.js";
import { isThenable } from "../values/data.js";
import { fieldsOf, magnitudeOf, type Field } from "./fields.js";
import { Fingerprints, mix } from "./fingerprint.js";
import { PrintSet } from "./print-set.js";
import { View, type Trail } from "./view.js";

export interface StatesReached {
  /** Of the model's state together with what it observes. States that differ only in made-up values are one. */
  distinct: number;
  /** Whether the last tenth of the runs still reached a new one. */
  stillComing: boolean;
}

/** Counting takes half as long as a quick system does, so past this most runs go uncounted. */
export const STATES_COUNTED_IN_FULL = 10_000;
/** One run in so many is still counted, once the last tenth of the runs is sure to hold one. */
const SAMPLED = 16;
const MOST_STATES = 4_000_000;
const LONGEST_STREAK = 12;
const LONGEST_WORD = 16;
const OBSERVED_WEIGHT = 8;

export class Progress {
  prints = new Fingerprints();
  trail: Trail = { steps: [], madeUp: [] };
  /** All fields together, less their noise. */
  #combined = new View(3);
  #noise = 0;
  #fields: Field[] | undefined;
  readonly #results = new View(0.5);
  readonly #observers: readonly (Observer & { view: View })[];
  readonly #states = new PrintSet();
  #guides = false;
  #counts = true;
  #statePrint = 0;
  #fieldsPrint = 0;
  #result = 0;
  #streak = 0;
  #runs = 0;
  #latestNews = 0;

  constructor({ definition }: FuzzTarget) {
    this.#observers = definition.observers.map((each) => ({ ...each, view: new View(OBSERVED_WEIGHT) }));
  }

  get states(): StatesReached {
    const stillComing = this.#runs - this.#latestNews < Math.ceil(this.#runs / 10);
    return { distinct: this.#states.size, stillComing };
  }

  get views(): View[] {
    const views = [this.#results];
    for (const { view } of this.#observers) views.push(view);
    for (const { view, size } of this.#fields ?? []) views.push(view, size);
    // With one part that varies, the combination is that part over again.
    if (views.filter(({ spots }) => spots.length > 1).length > 2) views.push(this.#combined);
    return views;
  }

  /** With `guides` false, states are only counted. */
  begin(sequence: Sequence, guides: boolean): NowOrLater<void> {
    this.#runs++;
    this.#guides = guides;
    this.#counts =
      guides ||
      this.#states.size < STATES_COUNTED_IN_FULL ||
      this.#runs % SAMPLED === 0 ||
      this.#runs < 10 * SAMPLED;
    this.prints = new Fingerprints();
    this.trail = { steps: sequence.steps, madeUp: this.prints.madeUp };
    this.#result = this.#streak = 0;
    if (guides) {
      this.#fields ??= fieldsOf(sequence.state);
      this.#results.see(0, this.trail);
    }
    return this.#look(sequence, true);
  }

  after(sequence: Sequence, step: PerformedStep): NowOrLater<void> {
    if (this.#counts || step.madeUp.length > 0) this.prints.learn(step);
    if (this.#guides) this.#seeResult(step);
    return this.#look(sequence, step.rule.changesState || sequence.context.sharesState);
  }

  /** Calls that overlapped are no way that the guide could follow, so from here on states are only counted. */
  afterOverlap(sequence: Sequence, steps: readonly PerformedStep[]): NowOrLater<void> {
    this.#guides = false;
    for (const step of steps) this.prints.learn(step);
    return this.#look(sequence, true);
  }

  /** The same answer several times in a row is progress too, as when each part of a password is accepted. */
  #seeResult({ rule, outcome, madeUp, expected }: PerformedStep): void {
    const value = outcome?.kind === "returned" ? outcome.value : undefined;
    // A text or a structure that the model foresaw whole says nothing that the state does not.
    const isForeseen = madeUp.length === 0 && expected?.kind === "returns";
    const isLarge = typeof value === "object" || (typeof value === "string" && value.length > LONGEST_WORD);
    const print = isForeseen && isLarge ? Number(value === null) : this.prints.of(value);
    const result = mix(mix(1, rule.position), typeof value === "number" ? magnitudeOf(print) : print);
    const repeats = result === this.#result && value !== undefined;
    this.#streak = repeats ? Math.min(this.#streak + 1, LONGEST_STREAK) : 0;
    this.#result = result;
    this.#results.see(mix(result, this.#streak), this.trail);
  }

  #look(sequence: Sequence, mayHaveChanged: boolean): NowOrLater<void> {
    if (!this.#counts) return;
    if (mayHaveChanged) {
      this.#statePrint = this.prints.of(sequence.state);
      if (this.#guides) this.#seeFields(sequence.state);
    }
    if (this.#observers.length > 0) return this.#observe(sequence);
    if (mayHaveChanged) this.#reach(0);
  }

  #seeFields(state: object): void {
    let print = 0x3c6ef372;
    let noise = 0;
    for (const field of this.#fields!) {
      print = mix(print, field.see(state, this.prints, this.trail));
      noise += field.noiseLevel;
    }
    if (noise !== this.#noise) [this.#noise, this.#combined] = [noise, new View(this.#combined.weight)];
    this.#fieldsPrint = print;
  }

  async #observe({ state, system }: Sequence): Promise<void> {
    let observed = 0x3c6ef372;
    for (const { name, read, view } of this.#observers) {
      let value: unknown;
      try {
        value = read(state, system);
        if (isThenable(value)) value = await value;
      } catch (error) {
        throw mistakeIn(`observe "${name}"`, error);
      }
      const print = this.prints.of(value);
      if (this.#guides) view.see(print, this.trail);
      observed = mix(observed, print);
    }
    this.#reach(observed);
  }

  #reach(observed: number): void {
    if (this.#guides) this.#combined.see(mix(this.#fieldsPrint, observed), this.trail);
    if (this.#states.size === MOST_STATES || this.#states.add(mix(this.#statePrint, observed)))
      this.#latestNews = this.#runs;
  }
}
