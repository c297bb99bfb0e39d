// Reads msdmd.json strictly: a key that nothing reads is a mistake, not a comment.
import validate from "#schema/config";
import type { ErrorObject } from "ajv";
import type { Config } from "../model/config.js";
import { nearest } from "../model/nearest.js";
import { UsageError } from "../model/usage-error.js";
import { decode } from "./decode.js";
import { CONFIG_FILE } from "./root.js";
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
    isolation: "check",
    capabilities: {},
    mutation: {},
    ...stored,
    waivers: { skipped: {}, mutants: {}, changes: {}, ...stored.waivers },
  };
}

function readStored(tree: Tree): Stored {
  const content = tree.read(CONFIG_FILE);
  if (content.type === "absent") return {};
  if (content.type !== "bytes") {
    throw new UsageError(
      `cannot read ${CONFIG_FILE}: ${content.type === "oversized" ? "it is too large" : content.cause}`,
    );
  }
  const data = parseJson(decode(content.bytes).text);
  if (!validate(data)) throw new UsageError(`${CONFIG_FILE}: ${explain(validate.errors![0]!)}`);
  return data as Stored;
}

function parseJson(text: string): unknown {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    const position = /position (\d+)/.exec(cause)?.[1];
    const place = position === undefined ? CONFIG_FILE : `${CONFIG_FILE}:${lineAt(text, Number(position))}`;
    throw new UsageError(
      `${place} is not JSON (${cause}); JSON has straight double quotes, no comments and no trailing commas`,
    );
  }
  refuseRepeatedKeys(text);
  return data;
}

/** JSON.parse keeps the last of two, which after a merge would drop settings in silence. */
function refuseRepeatedKeys(text: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (colon && open.at(-1)!.has(key!)) {
      throw new UsageError(`${CONFIG_FILE}:${lineAt(text, index)} gives ${key} twice; merge the two`);
    } else if (colon) open.at(-1)!.add(key!);
  }
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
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
