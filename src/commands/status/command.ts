// msdmd status
import { type Rung, RUNGS } from "../../model/rung.js";
import { UsageError } from "../../model/usage-error.js";
import { jsonText } from "../../formats/json.js";
import { statusText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, usesColour } from "../../output/print.js";

export const command: Command = {
  positionals: "[--claims FILE…]",
  flags: {
    require: { type: "string", value: "RUNG", help: `exit 1 below this rung: ${RUNGS.join(", ")}` },
    claims: {
      type: "list",
      value: "FILE…",
      help: "exit 1 where these files claim a rung above the evidence",
    },
  },
  async run(args) {
    const [claims, more] = [args.list("claims"), args.positionals];
    if (claims.length === 0 && more.length > 0)
      throw new UsageError(`unexpected argument "${more[0]}"; for one contract or check, use msdmd explain`);
    const report = await Session.open(args.root).status({
      require: args.string("require") as Rung | undefined,
      claims: [...claims, ...more],
    });
    print(args.format === "json" ? jsonText(report) : statusText(report, painter(usesColour())));
    return report.ok ? 0 : 1;
  },
};
