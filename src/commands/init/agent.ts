// Plans what a coding agent needs: msdmd's MCP server, and the skill that teaches it the order of work.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Repository } from "../../project/git/repository.js";
import { addToJson } from "./json-addition.js";
import { binFolders } from "./shell.js";
import { create, keep, linesOf, type Step } from "./step.js";

export function agentSteps(root: string, repository: Repository | undefined): Step[] {
  const { top = root, prefix = "" } = repository ?? {};
  const own = binFolders(prefix).find((folder) => existsSync(`${top}/${folder}/msdmd`));
  const command = own ? `./${posix.relative(`/${prefix}`, `/${own}/msdmd`)}` : "msdmd";
  const skill = `${root}/.claude/skills/msdmd/SKILL.md`;
  // The bundle is in dist/, and the package's SKILL.md beside that folder.
  const shipped = linesOf(fileURLToPath(new URL("../SKILL.md", import.meta.url)))!;
  return [
    addToJson(`${root}/.mcp.json`, "registers `msdmd mcp`", ["mcpServers", "msdmd"], {
      command,
      args: ["mcp"],
    }),
    linesOf(skill)
      ? keep(skill, "it exists")
      : create(skill, "teaches an agent to declare and verify promises", shipped),
  ];
}
