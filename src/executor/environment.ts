// The environment that checks run in.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { LANGUAGES } from "../languages/index.js";
import type { Config } from "../model/config.js";

/** Git's hook variables would point a check's own `git` at the user's index, and a check is no part of an outer ride. */
const WITHHELD =
  /^(?:GIT_(?:INDEX_FILE|DIR|WORK_TREE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH)|MSDMD_RIDE)$/;

export const HOSTS = LANGUAGES.flatMap(({ host }) => host ?? []);

export function checkEnvironment(
  root: string,
  config: Config,
  extra: NodeJS.ProcessEnv = {},
): NodeJS.ProcessEnv {
  const env = Object.fromEntries(
    Object.entries({ ...process.env, ...extra }).filter(
      ([name]) => !WITHHELD.test(name) && !HOSTS.some(({ withheld }) => withheld?.test(name)),
    ),
  );
  const tools = HOSTS.flatMap((host) => host.toolFolders?.(root, config) ?? []);
  const path = (env["PATH"] ?? "").split(delimiter);
  return {
    ...env,
    PWD: root,
    PATH: [...tools.filter((folder) => existsSync(folder) && !path.includes(folder)), ...path].join(
      delimiter,
    ),
  };
}

export function isExecutable(command: string, root: string, env: NodeJS.ProcessEnv): boolean {
  const folders = command.includes("/") ? [root] : (env["PATH"] ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) => {
    try {
      accessSync(resolve(root, folder, command), constants.X_OK);
      return statSync(resolve(root, folder, command)).isFile();
    } catch {
      return false;
    }
  });
}
