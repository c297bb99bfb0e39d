// Where a check ran. A result replaces only an earlier one of the same environment.
export interface Environment {
  /** With its minor version, as in `python 3.12`. */
  runtime: string;
  platform: string;
  /** What the runner calls its project, or tox or nox its environment. */
  name?: string | undefined;
}

/** It tells one environment from every other. */
export function environmentText({ runtime, platform, name }: Environment): string {
  return name === undefined ? `${runtime}, ${platform}` : `${name} (${runtime}, ${platform})`;
}
