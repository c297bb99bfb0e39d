// Deep systems that were written after the guide was finished, and only judge it.
import type { Specimen } from "../specimen.js";
import { deepSpecimen } from "./machine.js";

const MAZE = [".#.....", ".#.###.", ".#.#...", "...#.##", "####..."];
const MOVES = { north: [0, -1], south: [0, 1], west: [-1, 0], east: [1, 0] } as const;
const DIALOGUE = ["hello", "secure", "hello", "login", "from", "to", "data", "end"];

export const DEEP_HELD_OUT: Specimen[] = [
  deepSpecimen({
    name: "maze",
    bug: "the far corner of a maze, 22 moves from the start",
    start: () => ({ x: 0, y: 0, moves: 0 }),
    operations: {
      move: {
        takes: Object.keys(MOVES),
        run(s, way: keyof typeof MOVES, buggy) {
          const [x, y] = [s.x + MOVES[way][0], s.y + MOVES[way][1]];
          if (MAZE[y]?.[x] === ".") Object.assign(s, { x, y });
          s.moves++;
          return buggy && s.x === 6 && s.y === 4;
        },
      },
    },
  }),
  deepSpecimen({
    name: "mail-session",
    bug: "eight commands in order; any other ends the session",
    start: () => ({ said: [] as string[], sessions: 0 }),
    operations: {
      say: {
        takes: [...new Set(DIALOGUE), "quit"],
        run(s, command: string, buggy) {
          if (command === DIALOGUE[s.said.length]) s.said.push(command);
          else Object.assign(s, { said: [], sessions: s.sessions + 1 });
          return buggy && s.said.length === DIALOGUE.length;
        },
      },
    },
  }),
  deepSpecimen({
    name: "backoff",
    bug: "the delay overflows after 20 failures in a row",
    start: () => ({ failures: 0, now: 0 }),
    operations: {
      fail: { run: (s) => void s.failures++ },
      succeed: { run: (s) => void (s.failures = 0) },
      wait: { takes: 1000, run: (s, ms) => void (s.now += ms) },
      delay: { run: (s, _, buggy) => (buggy && s.failures >= 20 ? -1 : Math.min(2 ** s.failures, 600)) },
    },
  }),
  deepSpecimen({
    name: "towers",
    bug: "all four discs of the Towers of Hanoi on the last peg, 15 moves at the least",
    start: () => ({ pegOf: [0, 0, 0, 0] }),
    operations: {
      move: {
        takes: ["01", "02", "10", "12", "20", "21"],
        run({ pegOf }, way: string, buggy) {
          const [disc, under] = [pegOf.indexOf(Number(way[0])), pegOf.indexOf(Number(way[1]))];
          if (disc >= 0 && (under < 0 || disc < under)) pegOf[disc] = Number(way[1]);
          return buggy && pegOf.every((peg) => peg === 2);
        },
      },
    },
  }),
];
