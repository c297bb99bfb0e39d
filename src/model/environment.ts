// Names the environment in which a check ran.
import type { Environment } from "./execution.js";

export type { Environment };

/** It tells one environment from every other. */
export function environmentText({ runtime, platform, name }: Environment): string {
  return name === undefined ? `${runtime}, ${platform}` : `${name} (${runtime}, ${platform})`;
}
