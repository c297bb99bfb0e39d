// Reads the task of deno.json that runs the tests.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";

/** The deno.json files at or above a folder, nearest first. */
export function configurationsFrom(folder: string): string[] {
  const own = ["deno.json", "deno.jsonc"].map((name) => join(folder, name)).find(existsSync);
  return [...(own ? [own] : []), ...(dirname(folder) === folder ? [] : configurationsFrom(dirname(folder)))];
}

/** The commands of the configuration's tasks, by name. */
export function tasksOf(configuration: string): Record<string, string> {
  const { tasks = {} } = Object(parse(readFileSync(configuration, "utf8"))) as {
    tasks?: Record<string, string | { command?: string }>;
  };
  return Object.fromEntries(
    Object.entries(tasks).map(([name, task]) => [
      name,
      typeof task === "string" ? task : (task.command ?? ""),
    ]),
  );
}
