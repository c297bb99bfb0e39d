// The user's job: show that the audit notices faults in this very project, changing no file.
import { gapFrom, type Seed, seedsFor } from "./seeds.js";
import { reconcile } from "../../audit/reconcile.js";
import { extensionOf } from "../../model/extension.js";
import { languageNameOf } from "../../languages/index.js";
import type { Planting, PlantLanguage } from "./report.js";
import type { SourceFacts } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";
import { readFacts } from "../../parser/facts.js";
import { decode } from "../../project/decode.js";
import { sourceFiles } from "../../project/roles.js";
import { type Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: plant_reports_unnoticed_faults
//   given: a project whose configuration hides a kind of gap
//   then: plant names the fault that went unnoticed and exits 1, having changed no file
//   class: evidence
// === END CONTRACTS ===

const NEW_TEST_FILE: Record<PlantLanguage, string> = {
  javascript: "tests/planted.test.js",
  typescript: "tests/planted.test.ts",
  python: "tests/test_planted.py",
};

export async function plant(session: Session): Promise<Planting[]> {
  const project = await session.project();
  const plantings: Planting[] = [];
  for (const language of ["javascript", "typescript", "python"] as const) {
    const files = project.sources.filter(({ file }) => plantLanguageOf(file) === language);
    if (files.length === 0) continue;
    for (const seed of seedsFor(language, `planted_${language}_fault`)) {
      const file =
        hostFor(seed, files)?.file ?? (seed.host === "test" ? NEW_TEST_FILE[language] : files[0]!.file);
      const { gaps } = reconcile(await withSeed(project, file, seed), project.config);
      plantings.push({
        language,
        fault: seed.fault,
        file,
        expected: seed.kind,
        observed: gapFrom(seed, file, gaps) ?? null,
      });
    }
  }
  if (plantings.length === 0)
    throw new UsageError(`there is no JavaScript, TypeScript or Python under ${project.root} to plant in`);
  return plantings;
}

function plantLanguageOf(file: string): PlantLanguage | undefined {
  const language = languageNameOf(file);
  if (language === "other") return undefined;
  return extensionOf(file).includes("ts") ? "typescript" : language;
}

/** A file that already declares, where there is one: that is where a real fault would arise. */
function hostFor({ host }: Seed, files: SourceFacts[]): SourceFacts | undefined {
  const candidates = files.toSorted(
    (a, b) => a.problems.length - b.problems.length || (a.file < b.file ? -1 : 1),
  );
  const declares = (facts: SourceFacts): boolean =>
    (host === "source" ? facts.contracts : facts.checks).length > 0;
  return (
    candidates.find((facts) => declares(facts) && facts.role !== "harness") ??
    candidates.find(declares) ??
    candidates.find(({ role }) => role === host)
  );
}

/** The planted file passes through the same selection, parser and outline as a real one. */
async function withSeed(
  { tree, config, sources }: Project,
  file: string,
  seed: Seed,
): Promise<SourceFacts[]> {
  const role = sources.find((facts) => facts.file === file)?.role ?? sourceFiles([file], config)[0]?.role;
  if (role === undefined) return sources;
  const content = tree.read(file);
  const text = content.type === "bytes" ? decode(content.bytes).text : "";
  return [
    ...sources.filter((facts) => facts.file !== file),
    await readFacts(file, role, `${text}\n\n${seed.text}`),
  ];
}
