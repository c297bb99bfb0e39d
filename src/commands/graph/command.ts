// msdmd graph
import { jsonText } from "../../formats/json.js";
import { isTooLarge, mermaidText } from "../../formats/mermaid.js";
import { graph } from "./graph.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, printNote } from "../../output/print.js";

export const command: Command = {
  positionals: "[ids or paths…]",
  flags: {},
  async run(args) {
    const diagram = await graph(Session.open(args.root), args.positionals);
    const text = args.format === "json" ? jsonText(diagram) : mermaidText(diagram);
    print(text);
    if (args.format === "text" && isTooLarge(diagram, text))
      printNote(
        "msdmd: Mermaid draws 500 edges and 50,000 characters by default; name ids or paths to see a part\n",
      );
    return 0;
  },
};
