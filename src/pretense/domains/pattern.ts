// Reads a regular expression into a function that writes strings for it.
import { ModelError } from "../errors.js";
import type { Stream } from "../random.js";

/** Without a stream it makes the simplest choices. */
export type Writer = (random?: Stream) => string;

/** Simplest first. */
export const ALPHABET = [
  ..."abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  ..." -_.,:;/\\'\"`!?@#$%&*+=<>()[]{}|^~\t\néß中😀",
];

const OPEN_ENDED_REPEATS = 6;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,(\d*))?\})\??/;
const GROUP = /^\((\?:|\?<?[=!]|\?<[^>]+>)?/;
const ANCHOR = /^(?:[$^]|\\[bB])/;
const BACKREFERENCE = /^\\(?:[1-9]|k<)/;
const CHARACTER =
  /^(?:\[(?:\\[^]|[^\]\\])*\]|\\[pPu]\{[^}]+\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\c[a-zA-Z]|\\?[^])/u;

export function parsePattern(pattern: RegExp): Writer {
  let rest = pattern.source;
  return alternatives();

  function take(token: RegExp): RegExpExecArray | null {
    const match = token.exec(rest);
    if (match) rest = rest.slice(match[0].length);
    return match;
  }

  function alternatives(): Writer {
    const branches = [sequence()];
    while (take(/^\|/)) branches.push(sequence());
    if (branches.length === 1) return branches[0]!;
    return (random) => (random ? random.pick(branches) : branches[0]!)(random);
  }

  function sequence(): Writer {
    const parts: Writer[] = [];
    while (/^[^|)]/.test(rest)) parts.push(repeated(atom(), take(QUANTIFIER)));
    if (parts.length === 1) return parts[0]!;
    return (random) => parts.reduce((written, part) => written + part(random), "");
  }

  function atom(): Writer {
    if (take(ANCHOR)) return () => "";
    if (take(BACKREFERENCE))
      throw new ModelError(`text cannot write the backreference in ${pattern}; use custom()`);
    const group = take(GROUP);
    if (!group) return character(take(CHARACTER)![0], pattern);
    const inner = alternatives();
    take(/^\)/);
    return /[=!]$/.test(group[0]) ? () => "" : inner;
  }
}

function repeated(writer: Writer, quantifier: RegExpExecArray | null): Writer {
  if (!quantifier) return writer;
  const [, sign, from, comma, to] = quantifier;
  const min = sign ? Number(sign === "+") : Number(from);
  const max = sign === "?" ? 1 : to ? Number(to) : sign || comma ? min + OPEN_ENDED_REPEATS : min;
  return (random) => {
    let count = random
      ? random.integer(min, random.chance(random.brevity) ? Math.min(max, min + 1) : max)
      : min;
    let written = "";
    while (count-- > 0) written += writer(random);
    return written;
  };
}

/** The engine itself says which characters a class or an escape stands for. */
function character(source: string, pattern: RegExp): Writer {
  if ([...source].length === 1 && source !== "." && !pattern.ignoreCase) return () => source;
  const test = new RegExp(`^${source}$`, pattern.flags.replace(/[gym]/g, ""));
  const members = ALPHABET.filter((candidate) => test.test(candidate));
  for (let code = 0; members.length === 0 && code < 0x20000; code += 0x80) {
    const block = Array.from({ length: 0x80 }, (_, offset) => String.fromCodePoint(code + offset));
    members.push(...block.filter((candidate) => test.test(candidate)));
  }
  if (members.length === 0) throw new ModelError(`no character matches ${source} in ${pattern}`);
  const last = members.length - 1;
  return (random) =>
    members[random?.integer(0, random.chance(random.modesty) ? Math.min(2, last) : last) ?? 0]!;
}
