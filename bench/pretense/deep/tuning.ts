// The deep systems that the guide was tuned on.
import type { Specimen } from "../specimen.js";
import { deepSpecimen } from "./machine.js";

function jugs(small: number, big: number, goal: number): Specimen {
  const pour = (s: { small: number; big: number }, amount: number): void => {
    s.small -= amount;
    s.big += amount;
  };
  return deepSpecimen({
    name: `jugs-${small}-${big}`,
    bug: `the big jug can hold ${goal} litres`,
    start: () => ({ small: 0, big: 0 }),
    operations: {
      fillSmall: { run: (s) => void (s.small = small) },
      fillBig: { run: (s) => void (s.big = big) },
      emptySmall: { run: (s) => void (s.small = 0) },
      emptyBig: { run: (s) => void (s.big = 0) },
      intoBig: { run: (s, _, buggy) => (pour(s, Math.min(s.small, big - s.big)), buggy && s.big === goal) },
      intoSmall: {
        run: (s, _, buggy) => (pour(s, -Math.min(s.big, small - s.small)), buggy && s.big === goal),
      },
    },
  });
}

const SECRET = [3, 6, 1, 7, 4, 2, 5];
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

function shake(s: { stage: number }, value: number, buggy: boolean): boolean {
  s.stage = value === SECRET[s.stage] ? s.stage + 1 : 0;
  return buggy && s.stage === SECRET.length;
}

export const DEEP_TUNING: Specimen[] = [
  jugs(3, 5, 4),
  jugs(7, 11, 2),
  deepSpecimen({
    name: "handshake",
    bug: "seven steps, each one of eight values; a wrong one starts over",
    start: () => ({ stage: 0 }),
    operations: { send: { takes: EIGHT, run: shake } },
  }),
  deepSpecimen({
    name: "noisy-handshake",
    bug: "the same, beside counters and a log that make every state new",
    start: () => ({ stage: 0, calls: 0, bytes: 0, log: [] as number[] }),
    operations: {
      send: { takes: 7, run: (s, value, buggy) => (s.calls++, s.log.push(value), shake(s, value, buggy)) },
      ping: { takes: 1000, run: (s, size) => (s.calls++, (s.bytes += size)) },
      count: { run: (s) => s.calls },
    },
  }),
  deepSpecimen({
    name: "deep-queue",
    bug: "the 33rd item is lost",
    start: () => ({ items: [] as number[] }),
    operations: {
      push: {
        takes: 100,
        run: (s, item, buggy) => void ((buggy && s.items.length === 32) || s.items.push(item)),
      },
      shift: { requires: (s) => s.items.length > 0, run: (s) => s.items.shift() },
      clear: { run: (s) => void (s.items = []) },
      size: { run: (s) => s.items.length },
    },
  }),
  deepSpecimen({
    name: "gated-levels",
    bug: "level 6, where each level needs a key turned first and a wrong door drops to the bottom",
    start: () => ({ level: 0, key: 0, moves: 0 }),
    operations: {
      turn: { takes: [0, 1, 2, 3], run: (s, key) => void (s.moves++, (s.key = key)) },
      climb: {
        run(s, _, buggy) {
          s.moves++;
          s.level = s.key === (s.level * 3 + 1) % 4 ? s.level + 1 : 0;
          return buggy && s.level === 6;
        },
      },
    },
  }),
];
