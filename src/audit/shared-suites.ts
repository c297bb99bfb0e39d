// Finds the tests in helper files that run only inside declared suites, in the files that call those helpers.
import { languageOf } from "../languages/index.js";
import { folderOf } from "../model/paths/folders.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Place, SourceFacts } from "../model/source.js";
import type { FileTest } from "./calls/file-tests.js";
import type { Position } from "./calls/positions.js";
import { checksIn } from "./file-checks.js";

interface Caller {
  facts: SourceFacts;
  place: Place;
}

/** The function returned says whether every known caller of the test's function stands in a declared suite. */
export function sharedSuites(sources: SourceFacts[]): (facts: SourceFacts, test: FileTest) => boolean {
  let callers: Map<string, Caller[]> | undefined;

  function isCovered({ facts, place }: Caller, trail: string[]): boolean {
    const { resolver, covered } = checksIn(facts);
    if (place.suite !== undefined && covered.has(resolver.positions[place.suite]!)) return true;
    const keys = (place.exportedAs ?? [])
      .map((name) => `${name} ${facts.file}`)
      .filter((key) => !trail.includes(key));
    const found = keys.flatMap((key) => (callers ??= callersIn(sources)).get(key) ?? []);
    return found.length > 0 && found.every((caller) => isCovered(caller, [...trail, ...keys]));
  }

  return (facts, { positions }) => {
    const written = positions[0]!.of;
    return (
      "places" in written &&
      written.places.some(({ exportedAs }) => exportedAs) &&
      written.places.every((place) => isCovered({ facts, place }, []))
    );
  };
}

/** It stands in an exported function that its own file never calls. */
export function isExported({ positions }: FileTest): boolean {
  const written = positions[0]!.of;
  return "places" in written && written.places.every(({ exportedAs }) => exportedAs);
}

/** For each file, its suites that call a function of another file which registers tests. */
export function suitesThatShare(sources: SourceFacts[]): Map<SourceFacts, Position[]> {
  const callers = callersIn(sources);
  const keysOf = (file: string, places: Place[]): string[] =>
    places.flatMap(({ exportedAs = [] }) => exportedAs.map((name) => `${name} ${file}`));
  const keys = new Set(
    sources.flatMap(
      ({ file, outline }) => outline?.registrations.flatMap(({ places }) => keysOf(file, places)) ?? [],
    ),
  );
  const suites = new Map<SourceFacts, Position[]>();
  for (const key of keys) {
    for (const { facts, place } of callers.get(key) ?? []) {
      // A helper may call another helper.
      for (const each of keysOf(facts.file, [place])) keys.add(each);
      const suite = place.exportedAs ? undefined : checksIn(facts).resolver.positions[place.suite ?? -1];
      if (suite) suites.set(facts, [...(suites.get(facts) ?? []), suite]);
    }
  }
  return suites;
}

/** By the function's exported name and its file. */
function callersIn(sources: SourceFacts[]): Map<string, Caller[]> {
  const files = new Set(sources.map(({ file }) => file));
  const located = new Map<string, string | undefined>();
  const callers = sources.flatMap(
    (facts) => facts.outline?.borrows?.map((place) => ({ facts, place })) ?? [],
  );
  return groupBy(callers, ({ facts: { file }, place: { reference } }) => {
    const key = `${folderOf(file)}\0${reference}`;
    if (!located.has(key)) {
      const found = languageOf(file)!.reading.tests?.imports?.locate?.(reference, folderOf(file), (each) =>
        files.has(each),
      );
      located.set(key, found && `${found.name} ${found.file}`);
    }
    return located.get(key);
  });
}
