// The user's job: show that the audit notices faults in this very project, changing no file.
import { gapFrom, type Seed, seedsFor } from "./seeds.js";
import { reconcile } from "../../audit/reconcile.js";
import { extensionOf } from "../../model/paths/extension.js";
import { LANGUAGES } from "../../languages/index.js";
import type { Planting } from "./report.js";
import type { SourceFacts } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";
import { decode } from "../../project/decode.js";
import type { Project } from "../../session/reading/project.js";
import { readAgain } from "../../session/reading/sources.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: plant_reports_unnoticed_faults
//   given: a project whose configuration hides a kind of gap
//   then: plant names the fault that went unnoticed and exits 1, having changed no file
//   class: evidence
// === END CONTRACTS ===

export async function plant(session: Session): Promise<Planting[]> {
  const project = await session.project();
  const plantings: Planting[] = [];
  const samples = LANGUAGES.flatMap(
    ({ marker, reading }) => reading.tests?.samples.map((sample) => ({ sample, marker })) ?? [],
  );
  for (const { sample, marker } of samples) {
    const files = project.sources.filter(({ file }) => sample.extensions.includes(extensionOf(file)));
    if (files.length === 0) continue;
    for (const seed of seedsFor(sample, marker)) {
      const file = hostFor(seed, files)?.file ?? (seed.host === "test" ? sample.file : files[0]!.file);
      const hasNone =
        project.config.undeclared === "declaring-files" && !files.some(({ role }) => role === "test");
      const text = (hasNone && seed.companion ? `${seed.companion}\n` : "") + seed.text;
      const { gaps } = reconcile(await withText(project, file, text), project.config);
      const observed = gapFrom(seed, file, gaps) ?? null;
      plantings.push({ language: sample.dialect, fault: seed.fault, file, expected: seed.kind, observed });
    }
  }
  if (plantings.length === 0) {
    const dialects = samples.map(({ sample }) => sample.dialect).join(", ");
    throw new UsageError(`there is no file under ${project.root} to plant in; msdmd plants in ${dialects}`);
  }
  return plantings;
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
async function withText(project: Project, file: string, added: string): Promise<SourceFacts[]> {
  const content = project.tree.read(file);
  const text = content.type === "bytes" ? decode(content.bytes).text : "";
  const planted = await readAgain(project, file, `${text}\n\n${added}`);
  return planted ? [...project.sources.filter((facts) => facts.file !== file), planted] : project.sources;
}
