// The configuration and environment under which checks in a scratch copy load the copy's code.
import { delimiter, isAbsolute, join } from "node:path";
import type { Redirection } from "../../languages/mutating.js";
import type { Config } from "../../model/config.js";
import type { ScratchCopy } from "./copy.js";

export function redirected(
  { home, layout: { root } }: ScratchCopy,
  config: Config,
  redirections: Redirection[],
): { config: Config; env: NodeJS.ProcessEnv } {
  const inCopy = (path: string): string =>
    isAbsolute(path) && `${path}/`.startsWith(`${root}/`) ? join(home, path) : path;
  const result = { config: { ...config }, env: {} as NodeJS.ProcessEnv };
  for (const { config: settings, env, searchPaths = [] } of redirections.map((each) => each(inCopy))) {
    Object.assign(result.config, settings);
    Object.assign(result.env, env);
    for (const name of searchPaths) {
      const folders = process.env[name];
      if (folders) result.env[name] = folders.split(delimiter).map(inCopy).join(delimiter);
    }
  }
  return result;
}
