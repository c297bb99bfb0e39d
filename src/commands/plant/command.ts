// msdmd plant
import { plantText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { plant } from "./plant.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, printJson, usesColour } from "../../output/print.js";

export const command: Command = {
  flags: {},
  async run(args) {
    const plantings = await plant(Session.open(args.root));
    const ok = plantings.every(({ observed }) => observed);
    if (args.format === "json") printJson({ schemaVersion: 1, ok, plantings });
    else print(plantText(plantings, painter(usesColour())));
    return ok ? 0 : 1;
  },
};
