// How a Python project is installed and tested, going by its requirements, its settings and its tests' imports.
import type { SourceFacts } from "../../model/source.js";
import type { LanguageSetup, SurveyedProject } from "../setup.js";

const REQUIREMENTS = /^(?:requirements(?:[-_/](?:dev|tests?))?|(?:dev|test)[-_]requirements)\.txt$/;
const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini"];
const OWN_SETTINGS = /^\.?pytest\.(?:ini|toml)$/;

export function survey({
  prefix,
  paths,
  sources,
  textAt,
  quoted,
}: SurveyedProject): LanguageSetup | undefined {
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
  const isPackage =
    paths.includes("setup.py") || /^\[(?:project|tool\.poetry)\]/m.test(textOf("pyproject.toml"));
  const packages = [
    ...requirements.map((file) => `--requirement ${quoted(prefix + file)}`),
    ...(isPackage ? [`--editable ${quoted(`./${prefix}`)}`] : []),
    ...(needsPytest ? ["pytest"] : []),
  ];
  const ofDjango = paths.includes("manage.py") ? "python3 manage.py test" : undefined;
  return {
    frameworks: [
      ...(needsPytest ? ["pytest"] : []),
      ...(styles.has("unittest") || ofDjango ? ["unittest"] : []),
    ],
    githubSteps: ["- uses: actions/setup-python@v6", "  with:", '    python-version: "3.12"'],
    debianCommands: [
      "apt-get update -qq && apt-get install -qq -y python3-venv",
      "python3 -m venv /opt/venv && . /opt/venv/bin/activate",
    ],
    installCommands: packages.length > 0 ? [`python3 -m pip install ${packages.join(" ")}`] : [],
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
