// msdmd lsp
import { interruptibly } from "../../output/interruption.js";
import type { Command } from "../command.js";

export const command: Command = {
  flags: {
    stdio: { type: "boolean", help: "speak the protocol on stdin and stdout, which is also the default" },
    clientProcessId: { type: "string", value: "PID", help: "stop when this process has ended" },
  },
  async run(args) {
    const { serveEditor } = await import("../../servers/lsp/server.js");
    return interruptibly((signal) => serveEditor(args.root, signal));
  },
};
