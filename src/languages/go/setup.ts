// What init needs to know of Go.
import type { SetupRules } from "../setup.js";

/** The oldest that msdmd runs. Its first release has no ".0" in its name, as all later ones have. */
const OLDEST = "1.20";

export const setup: SetupRules = {
  titleOf: () => "Go",
  async survey({ prefix, paths, sources, textAt }) {
    if (!paths.includes("go.mod")) return undefined;
    const hasTests = sources.some(({ role }) => role === "test");
    const version = versionIn(textAt(`${prefix}go.mod`)!);
    return {
      frameworks: hasTests ? ["go test"] : [],
      githubSteps: [
        "- uses: actions/setup-go@v5",
        "  with:",
        version === OLDEST
          ? `    go-version: "${OLDEST}"`
          : `    go-version-file: ${JSON.stringify(`${prefix}go.mod`)}`,
      ],
      debianCommands: [
        `curl --fail --silent --show-error --location "https://go.dev/dl/go${version}.linux-$(dpkg --print-architecture).tar.gz" | tar -xz -C /usr/local`,
        'export PATH="/usr/local/go/bin:$PATH"',
      ],
      installCommands: [],
      testCommand: hasTests ? "go test ./..." : undefined,
    };
  },
};

/** The release that go.mod asks for. Should it later ask for a newer one, Go fetches that itself. */
function versionIn(module: string): string {
  const [, minor = "0", rest = ".0"] =
    /^toolchain\s+go1\.(\d+)(\.\d+|rc\d+)?/m.exec(module) ??
    /^go\s+1\.(\d+)(\.\d+|rc\d+)?/m.exec(module) ??
    [];
  return Number(minor) > 20 ? `1.${minor}${rest}` : OLDEST;
}
