// msdmd collect
import { findingText } from "../../formats/text/audit.js";
import { collectionModule } from "./text.js";
import { jsonText } from "../../formats/json.js";
import { asText, painter } from "../../formats/terminal.js";
import { collect } from "./collect.js";
import { saveOutput } from "../../output/save-output.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, printNote } from "../../output/print.js";

const IMPORT_PATH = "./.agents/skills/msdmd/collection";

export const command: Command = {
  flags: {
    repo: { type: "string", value: "NAME", help: "the repository's name (default: the root folder's)" },
    out: {
      type: "string",
      value: "FILE",
      help: "where to write it, by convention NAME_msdmd.ts (default: stdout)",
    },
    block: {
      type: "list",
      value: "NAME",
      help: "collect only these blocks (default: all of the convention's)",
    },
    "expected-block": { type: "list", value: "NAME", help: "list the files that lack this block" },
    "import-path": {
      type: "string",
      value: "PATH",
      help: `of defineMsdmdCollection (default: ${IMPORT_PATH})`,
    },
    "source-commit": { type: "string", value: "SHA", help: "the commit to record" },
  },
  async run(args) {
    const out = args.string("out");
    const { collection, faults, warnings } = await collect(Session.open(args.root), {
      repo: args.string("repo"),
      blocks: args.list("block"),
      expectedBlocks: args.list("expected-block"),
      sourceCommit: args.string("source-commit"),
      out,
    });
    const text =
      args.format === "json"
        ? jsonText(collection)
        : collectionModule(collection, args.string("import-path") ?? IMPORT_PATH);
    if (out === undefined) print(text);
    else saveOutput(out, text);
    printNote(
      asText([
        ...faults.flatMap((each) => findingText("GAP", each, painter(false))),
        ...warnings.flatMap((each) => findingText("WARN", each, painter(false))),
      ]),
    );
    return faults.length > 0 ? 1 : 0;
  },
};
