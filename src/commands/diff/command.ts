// msdmd diff
import { UsageError } from "../../model/usage-error.js";
import { diffText } from "./text.js";
import { jsonText } from "../../formats/json.js";
import { painter } from "../../formats/terminal.js";
import { diff } from "./diff.js";
import type { Command } from "../command.js";
import { print, usesColour } from "../../output/print.js";

export const command: Command = {
  positionals: "[A [B]]",
  flags: {},
  async run({ positionals, root, format }) {
    if (positionals.length > 2)
      throw new UsageError("diff takes two receipts at most: each an id, a file, `previous` or `latest`");
    const [earlier = "previous", later = "latest"] = positionals;
    const report = diff(earlier, later, root);
    print(format === "json" ? jsonText(report) : diffText(report, painter(usesColour())));
    return 0;
  },
};
