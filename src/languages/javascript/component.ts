// Single-file components, whose contracts stand in their scripts. Their tests are in other files.
import type { Language } from "../language.js";
import { scriptsIn } from "./component-scripts.js";
import { reading } from "./reading.js";

export const component: Language = {
  name: "single-file component",
  extensions: ["vue", "svelte", "astro"],
  marker: "//",
  reading: {
    reader: { load: async () => (await import("./outline/read-component.js")).readComponent },
    // Most blocks open the first script, and then nothing above them needs the compiler's parser.
    skim(head) {
      const opening = /^\s*(?:---|<script\b[^<>]*>)[ \t]*\n/.exec(head)?.[0];
      const rest = head.slice(opening?.length);
      return opening === undefined || /^---|<\/script/m.test(rest) ? undefined : reading.skim!(rest);
    },
    linesOfCode(text) {
      return scriptsIn(text)
        .map(({ start, end }) => ({
          start: text.indexOf("\n", start - 1) + 1,
          end: text.lastIndexOf("\n", end - 1) + 1,
          close: end,
        }))
        .find(({ start, close }) => start > 0 && start <= close);
    },
    headPart: reading.headPart!,
    aboutNextLine: reading.aboutNextLine!,
  },
};
