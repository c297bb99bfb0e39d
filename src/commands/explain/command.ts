// msdmd explain
import { UsageError } from "../../model/usage-error.js";
import { explainText } from "./text.js";
import { jsonText } from "../../formats/json.js";
import { painter } from "../../formats/terminal.js";
import { explain } from "./explain.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, usesColour } from "../../output/print.js";

export const command: Command = {
  positionals: "ID",
  flags: {},
  async run({ positionals, root, format }) {
    if (positionals.length !== 1) throw new UsageError("explain takes one id, of a contract or a check");
    const explanation = await explain(Session.open(root), positionals[0]!);
    print(format === "json" ? jsonText(explanation) : explainText(explanation, painter(usesColour())));
    return 0;
  },
};
