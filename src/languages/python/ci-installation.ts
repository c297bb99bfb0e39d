// How a CI job gets a Python project's own version of Python, and its packages in the project's own way.
import { parse } from "smol-toml";
import { foldersFrom, inFolder, type LanguageSetup, pinnedVersion, type SurveyedProject } from "../setup.js";

interface Pyproject {
  project?: { "requires-python"?: string; "optional-dependencies"?: object };
  "dependency-groups"?: object;
  tool?: { poetry?: { dependencies?: { python?: string } } };
}

const DEFAULT_MINOR = 12;
const FOR_TESTS = /^(?:dev|develop|tests?|testing)$/;

/** Each installs into .venv, or into the environment that is active. `group` and `extra` are its flags for those. */
const MANAGERS = [
  { lockfile: "uv.lock", tool: "uv", install: "uv sync --locked", group: "--group", extra: "--extra" },
  {
    lockfile: "poetry.lock",
    tool: "poetry",
    install: "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install",
    group: "--with",
    extra: "--extras",
  },
  {
    lockfile: "pdm.lock",
    tool: "pdm",
    install: "pdm install --frozen-lockfile",
    group: "--group",
    extra: "--group",
  },
  { lockfile: "Pipfile.lock", tool: "pipenv", install: "PIPENV_VENV_IN_PROJECT=1 pipenv sync --dev" },
];

/** `runners` are packages that the tests need, whether or not the project lists them. */
export function installation(
  project: SurveyedProject,
  requirements: string[],
  runners: string[],
): Omit<LanguageSetup, "frameworks"> {
  const { prefix, paths, textAt, quoted } = project;
  const settings = pyprojectIn(textAt(`${prefix}pyproject.toml`));
  const groups = namesForTests(settings["dependency-groups"]);
  const extras = namesForTests(settings.project?.["optional-dependencies"]);
  const pinned = pinnedVersion(project, [".python-version"], "python");
  const version =
    pinned?.version ??
    versionWithin(settings.project?.["requires-python"] ?? settings.tool?.poetry?.dependencies?.python ?? "");
  const python = {
    githubSteps: [
      "- uses: actions/setup-python@v6",
      "  with:",
      pinned ? `    python-version-file: ${JSON.stringify(pinned.file)}` : `    python-version: "${version}"`,
    ],
    // Debian has one version of Python, and uv fetches any.
    debianCommands: [
      "apt-get update -qq && apt-get install -qq -y python3-venv",
      "python3 -m venv /opt/uv && /opt/uv/bin/pip install uv",
      `/opt/uv/bin/uv venv --seed --python ${quoted(version)} /opt/venv && . /opt/venv/bin/activate`,
    ],
  };

  const [locked] = foldersFrom(prefix).flatMap((folder) =>
    MANAGERS.filter(({ lockfile }) => textAt(folder + lockfile) !== undefined).map((each) => ({
      ...each,
      folder,
    })),
  );
  if (locked) {
    const flags = (flag: string | undefined, names: string[]): string[] =>
      flag === undefined ? [] : names.map((name) => `${flag} ${quoted(name)}`);
    const install = [locked.install, ...flags(locked.group, groups), ...flags(locked.extra, extras)].join(
      " ",
    );
    return {
      ...python,
      installCommands: [`python3 -m pip install ${locked.tool}`, inFolder(project, prefix, install)],
      binFolder: `${locked.folder}.venv/bin`,
    };
  }
  const isPackage = paths.includes("setup.py") || !!settings.project || !!settings.tool?.poetry;
  const packages = [
    ...requirements.map((file) => `--requirement ${quoted(prefix + file)}`),
    ...(isPackage
      ? [`--editable ${quoted(`./${prefix}${extras.length > 0 ? `[${extras.join(",")}]` : ""}`)}`]
      : []),
    ...groups.map((name) => `--group ${quoted(`${prefix}pyproject.toml:${name}`)}`),
    ...runners,
  ];
  return {
    ...python,
    installCommands: [
      // pip reads dependency groups from 25.1 on.
      ...(groups.length > 0 ? ["python3 -m pip install --upgrade pip"] : []),
      ...(packages.length > 0 ? [`python3 -m pip install ${packages.join(" ")}`] : []),
    ],
  };
}

/** A file that is not TOML is for the project's own tools to complain of. */
function pyprojectIn(text: string | undefined): Pyproject {
  try {
    return parse(text ?? "");
  } catch {
    return {};
  }
}

/** The groups or extras that are named for tests or development, or that list pytest. */
function namesForTests(lists: object = {}): string[] {
  return Object.entries(lists)
    .filter(([name, packages]) => FOR_TESTS.test(name) || /"pytest(?![\w-])/.test(JSON.stringify(packages)))
    .map(([name]) => name);
}

/** The default, or the nearest version to it that a range such as ">=3.9,<3.12" allows. */
function versionWithin(range: string): string {
  let minor = DEFAULT_MINOR;
  for (const [, sign = "==", digits, patch] of String(range).matchAll(
    /([<>=!~^]+)?\s*3\.(\d+)(\.[\d*]+)?/g,
  )) {
    const bound = Number(digits);
    if (sign === "==" || sign === "~" || (sign === "~=" && patch)) minor = bound;
    else if (sign.startsWith("<"))
      minor = Math.min(minor, sign === "<" && !/[1-9]/.test(patch ?? "") ? bound - 1 : bound);
    else if (sign !== "!=") minor = Math.max(minor, bound);
  }
  return `3.${minor}`;
}
