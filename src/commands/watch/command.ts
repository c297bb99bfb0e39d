// msdmd watch
import type { Isolation } from "../../model/config.js";
import { listOf } from "../../model/declaration.js";
import { UsageError } from "../../model/usage-error.js";
import { interruptibly } from "../../output/interruption.js";
import { Watch, type WatchDisplay } from "../../servers/watch/watch.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { jsonDisplay, textDisplay } from "./screen.js";

export const command: Command = {
  flags: {
    serve: { type: "boolean", help: "also serve the HTML report on loopback, and keep it up to date" },
    port: { type: "string", value: "N", help: "the port for --serve (default: any that is free)" },
    jobs: { type: "string", value: "N", help: "checks at a time (default: one for each processor)" },
    deny: { type: "list", value: "SURFACE", help: "skip checks that mutate this surface" },
    isolation: {
      type: "string",
      choices: ["check", "file", "session"],
      help: "as for msdmd run (default: the project's, with file for session)",
    },
    "timeout-scale": { type: "string", value: "X", help: "multiply every timeout, for a slow machine" },
  },
  async run(args) {
    const port = args.number("port", { integer: true, min: 0, max: 65_535 });
    if (port !== undefined && !args.boolean("serve")) throw new UsageError("--port needs --serve");
    const options = {
      jobs: args.number("jobs", { integer: true, min: 1 }),
      deny: args.list("deny").flatMap(listOf),
      isolation: args.string("isolation") as Isolation | undefined,
      timeoutScale: args.number("timeout-scale", { min: 0.001 }),
    };
    const session = Session.open(args.root, { staysWarm: true });
    const pages = args.boolean("serve")
      ? await (await import("../../servers/watch/page-server.js")).servePage(session, port ?? 0)
      : undefined;
    const screen = (args.format === "json" ? jsonDisplay : textDisplay)(pages?.url);
    const display: WatchDisplay = {
      ...screen,
      started(saved, isRestart) {
        screen.started(saved, isRestart);
        pages?.publish(true);
      },
      ended(round) {
        screen.ended(round);
        pages?.publish(false);
      },
    };
    return interruptibly(async (signal) => {
      await new Watch(session, display, options).until(signal).finally(pages?.close);
      return 0;
    });
  },
};
