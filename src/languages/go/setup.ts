// What init needs to know of Go.
import type { SetupRules } from "../setup.js";

export const setup: SetupRules = {
  titleOf: () => "Go",
  async survey({ prefix, paths, sources }) {
    if (!paths.includes("go.mod")) return undefined;
    const hasTests = sources.some(({ role }) => role === "test");
    return {
      frameworks: hasTests ? ["go test"] : [],
      githubSteps: [
        "- uses: actions/setup-go@v5",
        "  with:",
        `    go-version-file: ${JSON.stringify(`${prefix}go.mod`)}`,
      ],
      debianCommands: ["apt-get update && apt-get install --yes golang-go"],
      installCommands: [],
      testCommand: hasTests ? "go test ./..." : undefined,
    };
  },
};
