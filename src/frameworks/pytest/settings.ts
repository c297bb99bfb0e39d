// Finds the settings file that pytest would use for each folder, and reads what it says of collection.
import { folderOf, foldersUpFrom } from "../../model/paths/folders.js";
import type { FoundSettings } from "../discovery.js";
import { expandGlob } from "./patterns.js";

const KEYS = ["python_files", "python_classes", "python_functions", "testpaths", "norecursedirs"] as const;

/** `testpaths` holds the files and folders that exist, from `folder`. */
export type PytestSettings = { folder: string } & { [Key in (typeof KEYS)[number]]?: string[] };

type Table = Record<string, unknown>;

/** In pytest's order, each with the table or section that it reads. The first four count even without it. */
const SOURCES: [name: string, section: string][] = [
  ["pytest.toml", "pytest"],
  [".pytest.toml", "pytest"],
  ["pytest.ini", "pytest"],
  [".pytest.ini", "pytest"],
  ["pyproject.toml", "tool.pytest"],
  ["tox.ini", "pytest"],
  ["setup.cfg", "tool:pytest"],
];

export const SETTINGS_FILES = /(?:^|\/)(?:\.?pytest\.(?:toml|ini)|pyproject\.toml|tox\.ini|setup\.cfg)$/;

export async function readSettings(
  texts: Map<string, string>,
  paths: readonly string[],
): Promise<FoundSettings<PytestSettings>> {
  const faults: FoundSettings<PytestSettings>["faults"] = [];
  const importRoots: string[] = [];
  const byFolder = new Map<string, PytestSettings | undefined>();
  for (const folder of new Set([...texts.keys()].map(folderOf))) {
    for (const [name, section] of SOURCES) {
      const text = texts.get(folder + name);
      if (text === undefined) continue;
      let table: Table | undefined;
      try {
        table = name.endsWith(".toml") ? await tomlTable(text, section) : iniSection(text, section);
      } catch (error) {
        const { line = 1, message } = error as Error & { line?: number };
        faults.push({ file: folder + name, line, message: message.split("\n")[0]! });
      }
      if (!table && !name.includes("pytest")) continue;
      byFolder.set(folder, settingsIn(table ?? {}, folder, paths));
      importRoots.push(...(listIn(table?.["pythonpath"]) ?? []).map((each) => folder + each));
      break;
    }
  }
  const of = (file: string): PytestSettings | undefined => {
    const folder = folderOf(file);
    if (!byFolder.has(folder))
      byFolder.set(folder, byFolder.get(foldersUpFrom(folder).find((each) => byFolder.has(each)) ?? ""));
    return byFolder.get(folder);
  };
  return { of, importRoots, faults };
}

function settingsIn(table: Table, folder: string, paths: readonly string[]): PytestSettings | undefined {
  const settings: PytestSettings = { folder };
  for (const key of KEYS) {
    const list = listIn(table[key]);
    if (list) settings[key] = list;
  }
  if (settings.testpaths) {
    const below = paths.flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []));
    settings.testpaths = settings.testpaths.flatMap((glob) => expandGlob(glob, below));
    // Where none of them exists, pytest looks everywhere.
    if (settings.testpaths.length === 0) delete settings.testpaths;
  }
  return Object.keys(settings).length > 1 ? settings : undefined;
}

/** A string is split as a shell would split it. */
function listIn(value: unknown): string[] | undefined {
  if (typeof value !== "string") return Array.isArray(value) ? value.map(String) : undefined;
  return (value.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}

async function tomlTable(text: string, path: string): Promise<Table | undefined> {
  // Most of these files say nothing of collection, and the audit is spared loading the parser.
  if (![...KEYS, "pythonpath"].some((key) => text.includes(key)))
    return /^\s*\[tool\.pytest\b/m.test(text) ? {} : undefined;
  const { parse } = await import("smol-toml");
  const table = path
    .split(".")
    .reduce<Table | undefined>((outer, key) => outer?.[key] as Table | undefined, parse(text));
  return (table?.["ini_options"] as Table | undefined) ?? table;
}

/** An indented line continues the value above it. */
function iniSection(text: string, wanted: string): Table | undefined {
  let section: Record<string, string> | undefined;
  let [isInside, key] = [false, ""];
  for (const line of text.split("\n")) {
    if (/^\s*(?:[#;]|$)/.test(line)) continue;
    const header = /^\[([^\]]*)\]\s*(?:[#;].*)?$/.exec(line)?.[1];
    if (header !== undefined) isInside = header === wanted;
    if (!isInside) continue;
    section ??= {};
    const setting = /^([^\s=:[][^=:]*)[=:](.*)/.exec(line);
    if (setting) section[(key = setting[1]!.trim())] = setting[2]!;
    else if (header === undefined && key) section[key] += ` ${line}`;
  }
  return section;
}
