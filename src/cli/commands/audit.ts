// msdmd audit
import { audit } from "../../workflows/audit.js";
import type { Command } from "../command.js";
import { REPORT_FLAGS, withReports } from "../reporting.js";

export const command: Command = {
  flags: {
    strict: { type: "boolean", help: "fail on warnings and on modules without contracts too" },
    ...REPORT_FLAGS,
  },
  run: (args) => withReports(args, () => audit({ root: args.root, strict: args.boolean("strict") })),
};
