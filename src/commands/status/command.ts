// msdmd status
import { jsonText } from "../../formats/json.js";
import { painter } from "../../formats/terminal.js";
import { listOf } from "../../model/declaration.js";
import { type Rung, RUNGS } from "../../model/rung.js";
import { UsageError } from "../../model/usage-error.js";
import { print, usesColour } from "../../output/print.js";
import { Session } from "../../session/session.js";
import { scopeOf } from "../../session/status-scope.js";
import type { StatusOptions } from "../../session/status.js";
import type { Arguments, Command } from "../command.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { scopeText } from "./scope-text.js";
import { statusText } from "./text.js";

export const command: Command = {
  positionals: "[--require RUNG [ids or paths…]] [--claims FILE…]",
  flags: {
    require: { type: "string", value: "RUNG", help: `exit 1 below this rung: ${RUNGS.join(", ")}` },
    class: { type: "list", value: "NAME", help: "require the rung only of contracts of this class" },
    claims: {
      type: "list",
      value: "FILE…",
      help: "exit 1 where these files claim a rung above the evidence",
    },
    ...VERBOSE_FLAG,
  },
  async run(args) {
    const options = optionsOf(args);
    const session = Session.open(args.root);
    const report = await session.status(options);
    const scope = scopeOf(session.root, report, options);
    const [paint, verbose] = [painter(usesColour()), args.boolean("verbose")];
    const { required, ...unjudged } = report;
    if (args.format === "json") print(jsonText(report));
    else if (scope && required)
      print(statusText(unjudged, paint, verbose) + scopeText(scope, required, paint, verbose));
    else print(statusText(report, paint, verbose));
    return report.ok ? 0 : 1;
  },
};

function optionsOf(args: Arguments): StatusOptions {
  const require = args.string("require") as Rung | undefined;
  const [claims, classes, words] = [
    args.list("claims"),
    args.list("class").flatMap(listOf),
    args.positionals,
  ];
  if (args.given("class") && (require === undefined || classes.length === 0))
    throw new UsageError("--class names the contracts that must have a rung: --require RUNG --class NAME");
  if (claims.length > 0) return { require, classes, claims: [...claims, ...words] };
  if (require === undefined && words.length > 0) {
    throw new UsageError(
      `unexpected argument "${words[0]}"; for one contract or check, use msdmd explain, and to require a rung of it, add --require RUNG`,
    );
  }
  return { require, classes, select: words };
}
