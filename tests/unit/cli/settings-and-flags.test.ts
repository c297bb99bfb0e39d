// === CHECKS ===
// id: check_mistyped_flag_is_refused
//   proves: mistyped_flag_is_refused
//   call: self::a mistake on the command line is refused by name
//   mutates: none
//   cleanup: none
//
// id: check_flag_values_stay_as_typed
//   proves: mistyped_flag_is_refused
//   call: self::what is no mistake arrives as it was typed
//   mutates: none
//   cleanup: none
//
// id: check_repeated_setting_is_refused
//   proves: repeated_setting_is_refused
//   call: self::a key is refused where one object has it twice
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { readArguments } from "../../../src/cli/arguments.js";
import type { Command } from "../../../src/commands/command.js";
import { readConfig } from "../../../src/project/config.js";

const command: Command = {
  positionals: "[ids]",
  flags: {
    strict: { type: "boolean", help: "" },
    "no-cache": { type: "boolean", help: "" },
    "min-score": { type: "string", help: "" },
    report: { type: "list", help: "" },
  },
  run: async () => 0,
};

function refusalOf(read: () => unknown) {
  try {
    read();
    return "accepted";
  } catch (error) {
    return error.message.replace(/; did you mean.*/, "");
  }
}

t.test("a mistake on the command line is refused by name", async (t) => {
  const table = {
    "--strct": "unknown option --strct",
    "--no-strict": "unknown option --no-strict",
    "--minScore=1": "unknown option --minScore",
    "--h": "unknown option --h",
    "-5": "unknown option -5",
    "--_ x": "unknown option --_",
    "--__proto__": "unknown option --__proto__",
    "--strict=false": "--strict takes no value",
    "--min-score": "--min-score needs a value",
    "--min-score=": "--min-score needs a value",
    "--min-score --strict": "--min-score needs a value",
    "--min-score -- 5": "--min-score needs a value",
    "--format xml": '--format must be one of text, json, not "xml"',
  };
  const refusals = Object.keys(table).map((line) => refusalOf(() => readArguments(command, line.split(" "))));
  t.strictSame(refusals, Object.values(table));
});

t.test("what is no mistake arrives as it was typed", async (t) => {
  const line = `--strict false 0x10 --no-cache --report 'a' --report=--b --report -h --min-score 1 --min-score -1 -- --x --`;
  const args = readArguments(command, line.split(" "));
  t.strictSame(
    [args.positionals, args.afterDashes, args.list("report"), args.number("min-score")],
    [["false", "0x10", "--x", "--"], ["--x", "--"], ["'a'", "--b", "-h"], -1],
  );
  t.strictSame(["strict", "no-cache", "help", "root"].map(args.given), [true, true, false, false]);
  t.strictSame(
    [[], ["--"]].map((argv) => readArguments(command, argv).afterDashes),
    [undefined, []],
  );
});

t.test("a key is refused where one object has it twice", async (t) => {
  const table = {
    '{"timeout": 1,\n"mutation": {},\n"timeout": 2}': 'msdmd.json:3 gives "timeout" twice; merge the two',
    '{"waivers": {"skipped": {"a": "x", "\\u0061": "y"}}}': 'msdmd.json:1 gives "a" twice; merge the two',
    '{"waivers": {"skipped": {"a": "x"}, "mutants": {"a": "y"}}}': "accepted",
  };
  const treeWith = (text: string) => ({ read: () => ({ type: "bytes", bytes: Buffer.from(text) }) });
  const refusals = Object.keys(table).map((text) => refusalOf(() => readConfig(treeWith(text))));
  t.strictSame(refusals, Object.values(table));
});
