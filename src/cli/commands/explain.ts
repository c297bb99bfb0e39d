// msdmd explain
import { UsageError } from "../../model/usage-error.js";
import { explainText } from "../../report/explain-text.js";
import { jsonText } from "../../report/json.js";
import { painter } from "../../report/terminal.js";
import { explain } from "../../workflows/explain.js";
import type { Command } from "../command.js";
import { print, usesColour } from "../output.js";

export const command: Command = {
  positionals: "ID",
  flags: {},
  async run({ positionals, root, format }) {
    if (positionals.length !== 1) throw new UsageError("explain takes one id, of a contract or a check");
    const explanation = await explain(positionals[0]!, root);
    print(format === "json" ? jsonText(explanation) : explainText(explanation, painter(usesColour())));
    return 0;
  },
};
