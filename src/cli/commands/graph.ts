// msdmd graph
import { jsonText } from "../../report/json.js";
import { isTooLarge, mermaidText } from "../../report/mermaid.js";
import { graph } from "../../workflows/graph.js";
import type { Command } from "../command.js";
import { print, printNote } from "../output.js";

export const command: Command = {
  positionals: "[ids or paths…]",
  flags: {},
  async run(args) {
    const diagram = await graph(args.root, args.positionals);
    const text = args.format === "json" ? jsonText(diagram) : mermaidText(diagram);
    print(text);
    if (args.format === "text" && isTooLarge(diagram, text))
      printNote(
        "msdmd: Mermaid draws 500 edges and 50,000 characters by default; name ids or paths to see a part\n",
      );
    return 0;
  },
};
