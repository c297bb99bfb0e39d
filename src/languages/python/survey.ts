// How a Python project is installed and tested, going by its requirements, its settings and its tests' imports.
import type { SourceFacts } from "../../model/source.js";
import type { LanguageSetup, SurveyedProject } from "../setup.js";
import { installation } from "./ci-installation.js";

const REQUIREMENTS = /^(?:requirements(?:[-_/](?:dev|tests?))?|(?:dev|test)[-_]requirements)\.txt$/;
const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini"];
const OWN_SETTINGS = /^\.?pytest\.(?:ini|toml)$/;

export function survey(project: SurveyedProject): LanguageSetup | undefined {
  const { prefix, paths, sources, textAt } = project;
  if (sources.length === 0) return undefined;
  const textOf = (file: string): string => textAt(prefix + file) ?? "";
  const requirements = paths.filter((path) => REQUIREMENTS.test(path));
  const styles = new Set(
    sources.flatMap((facts) => (facts.role === "source" ? [] : styleOf(facts, textOf(facts.file)))),
  );
  const choosesPytest =
    styles.has("pytest") ||
    paths.some((path) => OWN_SETTINGS.test(path)) ||
    [...requirements, ...SETTINGS].some((file) => /^[^#\n]*\bpytest\b/m.test(textOf(file)));
  const needsPytest = choosesPytest || styles.has("functions");
  const ofDjango = paths.includes("manage.py") ? "python3 manage.py test" : undefined;
  return {
    frameworks: [
      ...(needsPytest ? ["pytest"] : []),
      ...(styles.has("unittest") || ofDjango ? ["unittest"] : []),
    ],
    ...installation(project, requirements, needsPytest ? ["pytest"] : []),
    testCommand: choosesPytest ? "python3 -m pytest" : ofDjango,
  };
}

/** Plain test functions can be run by pytest, but do not show that the project runs them so. */
function styleOf({ file, outline }: SourceFacts, text: string): "pytest" | "unittest" | "functions" | [] {
  if (file.endsWith("conftest.py") || /^(?:import|from) pytest\b/m.test(text)) return "pytest";
  if (/^(?:import|from) unittest\b(?!\.mock| import mock)/m.test(text)) return "unittest";
  return outline?.callables.some(({ executable, name }) => executable && !name.includes("."))
    ? "functions"
    : [];
}
