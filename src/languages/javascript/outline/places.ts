// Works out which suites a test stands in, following the file's own functions to where they are called.
import type { Place, Suite } from "../../../model/source.js";

/** A suite or a function around some code. */
export type Enclosure = { outer: Enclosure | undefined } & (
  | { suite: Suite }
  /** `block` is where the function's name is in scope. */
  | { name: string | undefined; block: { pos: number; end: number }; exportedAs: string[] }
);

type FunctionEnclosure = Extract<Enclosure, { block: unknown }>;

/** Functions that call one another can multiply places without limit. Past this, their callers count as unknown. */
const MOST_PLACES = 64;

export class Places {
  readonly suites: Suite[] = [];
  readonly #functions = new Map<string | undefined, FunctionEnclosure[]>();
  readonly #uses = new Map<string | undefined, { offset: number; from: Enclosure | undefined }[]>();
  readonly #known = new Map<Enclosure, Place[]>();

  inFunction(
    name: string | undefined,
    block: FunctionEnclosure["block"],
    outer: Enclosure | undefined,
    exportedAs: string[],
  ): Enclosure {
    const enclosure = { name, block, outer, exportedAs };
    if (name !== undefined) this.#functions.set(name, [...(this.#functions.get(name) ?? []), enclosure]);
    return enclosure;
  }

  noteUse(name: string, offset: number, from: Enclosure | undefined): void {
    if (!this.#uses.has(name)) this.#uses.set(name, []);
    this.#uses.get(name)!.push({ offset, from });
  }

  /** To be asked once the whole file has been walked. */
  within(enclosure: Enclosure | undefined): Place[] {
    if (!enclosure) return [{}];
    if (!this.#known.has(enclosure)) {
      const places =
        "suite" in enclosure
          ? this.#withinSuite(enclosure.suite, enclosure.outer)
          : this.#withinFunction(enclosure);
      this.#known.set(enclosure, places);
    }
    return this.#known.get(enclosure)!;
  }

  #withinSuite(suite: Suite, outer: Enclosure | undefined): Place[] {
    return this.within(outer).map((place) => ({
      ...place,
      suite: this.suites.push({ ...suite, ...place }) - 1,
    }));
  }

  #withinFunction(enclosure: FunctionEnclosure): Place[] {
    const { outer, exportedAs } = enclosure;
    const exported = exportedAs.length > 0 && { exportedAs };
    const floating = this.within(outer).map((place): Place => ({ ...place, floats: true, ...exported }));
    // A function that calls itself finds this answer, and so the search ends.
    this.#known.set(enclosure, floating);
    const called = (this.#uses.get(enclosure.name) ?? [])
      .filter(({ offset }) => this.#functionAt(enclosure.name!, offset) === enclosure)
      .flatMap(({ from }) => this.within(from));
    const places = [...new Map(called.map((place) => [JSON.stringify(place), place])).values()];
    return places.length > 0 && places.length <= MOST_PLACES ? places : floating;
  }

  #functionAt(name: string, offset: number): FunctionEnclosure | undefined {
    const inScope = this.#functions
      .get(name)!
      .filter(({ block }) => block.pos <= offset && offset < block.end);
    return inScope.sort((a, b) => b.block.pos - a.block.pos)[0];
  }
}
