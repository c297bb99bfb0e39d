// Reads the settings files in which the project tells its test runners what to collect.
import { FRAMEWORKS } from "../frameworks/index.js";
import type { FoundSettings } from "../frameworks/discovery.js";
import { languageOf } from "../languages/index.js";
import { decode } from "./decode.js";
import { isForeignFolder } from "./skipped.js";
import type { Tree } from "./tree.js";

/** `of` gives a file's settings by framework. */
export type RunnerSettings = FoundSettings<Record<string, unknown>>;

export async function readRunnerSettings(tree: Tree): Promise<RunnerSettings> {
  const found: { name: string; language: string; settings: FoundSettings<unknown> }[] = [];
  for (const { name, language, discovery } of FRAMEWORKS) {
    const rules = discovery.settings;
    const files = rules
      ? tree.paths.filter((path) => rules.files.test(path) && !path.split("/").some(isForeignFolder))
      : [];
    if (files.length > 0)
      found.push({ name, language, settings: await rules!.read(textsOf(tree, files), tree.paths) });
  }
  return {
    of(file) {
      let all: Record<string, unknown> | undefined;
      for (const { name, language, settings } of found) {
        const own = language === languageOf(file)?.name ? settings.of(file) : undefined;
        if (own !== undefined) all = { ...all, [name]: own };
      }
      return all;
    },
    importRoots: found.flatMap(({ settings }) => settings.importRoots),
    faults: found.flatMap(({ settings }) => settings.faults),
  };
}

function textsOf(tree: Tree, files: string[]): Map<string, string> {
  tree.prefetch?.(files);
  const texts = new Map<string, string>();
  for (const file of files) {
    const content = tree.read(file);
    if (content.type === "bytes") texts.set(file, decode(content.bytes).text.replace(/\r\n?/g, "\n"));
  }
  return texts;
}
