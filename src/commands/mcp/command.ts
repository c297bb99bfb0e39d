// msdmd mcp
import { interruptibly } from "../../output/interruption.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";

export const command: Command = {
  flags: {},
  async run(args) {
    const session = Session.open(args.root);
    const { serveAgent } = await import("../../servers/mcp/server.js");
    return interruptibly((signal) => serveAgent(session, signal));
  },
};
