// Strings: of a length, or matching a pattern.
import { ModelError } from "../errors.js";
import { Stream } from "../random.js";
import { show } from "../values/show.js";
import { descend, Domain, NOTHING, PLACE, type Nothing } from "./domain.js";
import { ALPHABET, parsePattern, type Writer } from "./pattern.js";
import { checkedLengths, drawLength, shorterLists, type Lengths } from "./lengths.js";

const PATTERN_TRIES = 200;
const patterns = new Map<string, Domain<string>>();

/** Any string whose `length` is within the limits, or the strings that a pattern matches from end to end. */
export function text(shape: Lengths | RegExp = {}): Domain<string> {
  if (shape instanceof RegExp) return patternDomain(shape);
  if (typeof shape !== "object") throw new ModelError(`text takes a RegExp or lengths, not ${show(shape)}`);
  const [min, max] = checkedLengths("text", shape);
  const length = max === Infinity ? `${min} or more` : `${min} to ${max}`;
  return new TextDomain(
    `a string of ${length} characters`,
    (value) => value.length >= min && value.length <= max,
    (random) =>
      min > max ? NOTHING : random ? anyText(random, drawLength(random, min, max)) : "a".repeat(min),
  );
}

/** Cached, because a domain that depends on the state is built again at every step. */
function patternDomain(pattern: RegExp): Domain<string> {
  const label = `a string matching ${pattern}`;
  if (patterns.has(label)) return patterns.get(label)!;
  const whole = new RegExp(`(?<![^])(?:${pattern.source})(?![^])`, pattern.flags.replace(/[gy]/g, ""));
  const writer: Writer = parsePattern(pattern);
  const domain = new TextDomain(
    label,
    (value) => whole.test(value),
    (random) => {
      // The writer ignores lookarounds and anchors, so what it writes may not match.
      for (let tries = 0; tries < PATTERN_TRIES; tries++) {
        const value = writer(tries === 0 ? random : (random ??= new Stream(0)));
        if (whole.test(value)) return value;
      }
      throw new ModelError(`cannot write ${label}; use a simpler pattern with .filter(), or custom()`);
    },
  );
  if (patterns.size < 1000) patterns.set(label, domain);
  return domain;
}

function anyText(random: Stream, length: number): string {
  const last = random.chance(random.modesty) ? 2 : random.chance(0.6) ? 35 : ALPHABET.length - 1;
  let value = "";
  while (value.length < length) {
    const character = ALPHABET[random.integer(0, last)]!;
    if (value.length + character.length <= length) value += character;
  }
  return value;
}

class TextDomain extends Domain<string> {
  readonly #label: string;
  readonly #accepts: (value: string) => boolean;
  readonly #write: (random?: Stream) => string | Nothing;
  #simplest: string | Nothing | undefined;

  constructor(
    label: string,
    accepts: (value: string) => boolean,
    write: (random?: Stream) => string | Nothing,
  ) {
    super();
    this.#label = label;
    this.#accepts = accepts;
    this.#write = write;
  }

  contains(value: unknown): boolean {
    return typeof value === "string" && this.#accepts(value);
  }

  describe(): string {
    return this.#label;
  }

  draw(random: Stream): string | Nothing {
    const earlier = random.chance(0.25) ? random.recall() : undefined;
    return this.contains(earlier) ? (earlier as string) : random.remember(this.#write(random));
  }

  simplest(): string | Nothing {
    if (this.#simplest === undefined) {
      this.#simplest = this.#write();
      this.#simplest = descend(this, this.#simplest);
    }
    return this.#simplest;
  }

  *smaller(value: string): Iterable<string> {
    const rank = this.rank(value);
    for (const candidate of this.#variations(value)) {
      if (this.#accepts(candidate) && this.rank(candidate) < rank) yield candidate;
    }
  }

  rank(value: string): number {
    return [...value].reduce((sum, character) => sum + 1 + placeOf(character) * PLACE, 0);
  }

  override larger(value: string): Iterable<string> {
    const longer = [value + value, value + (value.at(-1) ?? "a")];
    return longer.filter((candidate) => candidate !== value && this.#accepts(candidate));
  }

  *#variations(value: string): Generator<string> {
    const characters = [...value];
    const simplest = this.simplest();
    if (simplest !== NOTHING) yield simplest;
    for (const shorter of shorterLists(characters, 0)) yield shorter.join("");
    for (const [at, character] of characters.entries()) {
      for (const simpler of "abc01AB ") {
        if (placeOf(simpler) >= placeOf(character)) break;
        if (characters.indexOf(character) === at && characters.includes(character, at + 1)) {
          yield value.replaceAll(character, simpler);
        }
        yield characters.with(at, simpler).join("");
      }
    }
  }
}

function placeOf(character: string): number {
  const place = ALPHABET.indexOf(character);
  return place < 0 ? ALPHABET.length : place;
}
