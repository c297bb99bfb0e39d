// msdmd plant
import { plantText } from "../../report/plant-text.js";
import { painter } from "../../report/terminal.js";
import { plant } from "../../workflows/plant.js";
import type { Command } from "../command.js";
import { print, printJson, usesColour } from "../output.js";

export const command: Command = {
  flags: {},
  async run(args) {
    const plantings = await plant(args.root);
    const ok = plantings.every(({ observed }) => observed);
    if (args.format === "json") printJson({ schemaVersion: 1, ok, plantings });
    else print(plantText(plantings, painter(usesColour())));
    return ok ? 0 : 1;
  },
};
