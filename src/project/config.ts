// Reads msdmd.json strictly: a key that nothing reads is a mistake, not a comment.
import validate from "#schema/config";
import type { ErrorObject } from "ajv";
import type { Config } from "../model/config.js";
import { nearest } from "../model/lists/nearest.js";
import { UsageError } from "../model/usage-error.js";
import { parseJson } from "./config-json.js";
import { CONFIG_FILE } from "./root.js";
import { readSettingsFile } from "./settings-file.js";
import type { Tree } from "./tree.js";

type Stored = Partial<Omit<Config, "waivers"> & { waivers: Partial<Config["waivers"]> }>;

export function readConfig(tree: Tree): Config {
  const stored = readStored(tree);
  return {
    exclude: [],
    harness: [],
    undeclared: "all",
    pythonPath: [],
    timeout: 20,
    isolation: "session",
    capabilities: {},
    mutation: {},
    inputs: {},
    ...stored,
    waivers: { skipped: {}, mutants: {}, changes: {}, ...stored.waivers },
  };
}

function readStored(tree: Tree): Stored {
  const text = readSettingsFile(tree, CONFIG_FILE);
  if (text === undefined) return {};
  const data = parseJson(text);
  if (!validate(data)) throw new UsageError(`${CONFIG_FILE}: ${explain(validate.errors![0]!)}`);
  return data as Stored;
}

function explain({ keyword, instancePath, params, parentSchema, message }: ErrorObject): string {
  const path = instancePath.slice(1).replaceAll("/", ".");
  if (keyword === "additionalProperties") {
    const key = String(params["additionalProperty"]);
    const known = Object.keys(parentSchema?.["properties"] ?? {}).filter((name) => name !== "$schema");
    const suggestion = nearest(key, known);
    const remedy = suggestion ? `did you mean "${suggestion}"?` : `the keys are ${known.join(", ")}`;
    return `unknown key "${key}"${path && ` in ${path}`}; ${remedy}`;
  }
  if (/^capabilities\.[^.]+$/.test(path)) return `${path} must be {"command": "…"} or {"env": "NAME"}`;
  if (keyword === "enum")
    return `${path} must be ${(params["allowedValues"] as string[]).map((each) => `"${each}"`).join(" or ")}`;
  return `${path || "the file"} ${keyword === "pattern" ? "must not be empty" : message}`;
}
