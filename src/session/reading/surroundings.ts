// Gathers what a file's outline depends on besides its own text: its runner's settings, and what it imports.
import { languageOf } from "../../languages/index.js";
import type { ProjectFiles, Surroundings } from "../../languages/reading.js";
import { folderOf } from "../../model/paths/folders.js";
import type { SourceFacts } from "../../model/source.js";
import { fingerprintOf } from "../../parser/fingerprint.js";
import type { RunnerSettings } from "../../project/runner-settings.js";

export interface FoundSurroundings extends Pick<Surroundings, "settings" | "imported"> {
  /** Equal for equal surroundings, and undefined where there are none. */
  digest: string | undefined;
}

export type SurroundingsFinder = (facts: Pick<SourceFacts, "file" | "outline">) => Promise<FoundSurroundings>;

/** The function returned serves one reading of one tree. Files in one folder share their answers. */
export function surroundingsFinder(
  project: ProjectFiles,
  settingsOf: RunnerSettings["of"],
): SurroundingsFinder {
  const answers = new Map<string, unknown>();
  const digests = new Map<unknown, string>();
  const digestOf = (value: unknown): string => {
    if (!digests.has(value)) {
      // Encoded, it has none of the characters that a fingerprint passes over.
      const text = encodeURIComponent(JSON.stringify(value));
      digests.set(value, fingerprintOf(text, 0, text.length));
    }
    return digests.get(value)!;
  };

  return async ({ file, outline }) => {
    const language = languageOf(file)!;
    const [settings, folder] = [settingsOf(file), folderOf(file)];
    const imported: [string, unknown][] = [];
    for (const reference of outline?.imports ?? []) {
      const key = `${language.name}\0${folder}\0${reference}`;
      if (!answers.has(key))
        answers.set(key, await language.reading.tests!.imports!.follow(reference, folder, project));
      if (answers.get(key) !== undefined) imported.push([reference, answers.get(key)]);
    }
    const parts = [...Object.entries(settings ?? {}), ...imported].map(
      ([name, value]) => `${name} ${digestOf(value)}`,
    );
    return {
      ...(settings && { settings }),
      imported: Object.fromEntries(imported),
      digest: parts.join("\n") || undefined,
    };
  };
}
