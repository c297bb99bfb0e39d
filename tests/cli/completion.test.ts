import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { CATALOGUE } from "../../src/commands/catalogue.js";
import { CHECKOUT, CLI, Project, userEnvironment } from "../support/project.js";
import { onPath, programs } from "../support/toolchains.js";

/** Tab is pressed at the bar. */
const LINES = {
  "msdmd aud|": "msdmd audit",
  "msdmd --root . scaf|": "msdmd --root . scaffold",
  "msdmd audit --stag|": "msdmd audit --staged",
  "msdmd audit --format jun|": "msdmd audit --format junit",
  "msdmd run --isolation=se|": "msdmd run --isolation=session",
  "msdmd completion --format=|": "msdmd completion --format=text",
  "msdmd audit --report a --rep|": "msdmd audit --report a --report",
  "msdmd audit --stag| --strict": "msdmd audit --staged --strict",
  "msdmd run only|": "msdmd run only-file",
  "msdmd audit --root only|": "msdmd audit --root only-file",
  "msdmd run -- npm --chan|": "msdmd run -- npm --chan",
};

const SHELLS = {
  bash: { start: () => ["bash", "--norc", "-i"], setup: "true", login: "/bin/zsh" },
  zsh: {
    start: () => [join(programs("zsh"), "zsh"), "-f", "-i"],
    setup: "autoload -U compinit; compinit -u -D",
    login: "/bin/bash",
  },
};

for (const [shell, { start, setup, login }] of Object.entries(SHELLS)) {
  t.test(`Tab completes commands, flags, choices and files in ${shell}`, async (t) => {
    const project = new Project({ "only-file": "" });
    mkdirSync(project.path("bin"));
    symlinkSync(CLI, project.path("bin/msdmd"));
    const session = [start(), `${setup}; eval "$(msdmd completion ${shell})"`, Object.keys(LINES)];
    const output = execFileSync(
      "python3",
      [join(CHECKOUT, "tests/support/press_tab.py"), JSON.stringify(session)],
      {
        cwd: project.root,
        env: userEnvironment({
          ...onPath(project.path("bin")),
          HOME: project.root,
          SHELL: login,
          TERM: "dumb",
          // npm sets EDITOR to vi, whose keys zsh would then use.
          EDITOR: "emacs",
          VISUAL: "emacs",
        }),
        encoding: "utf8",
        timeout: 120_000,
      },
    );
    t.strictSame(JSON.parse(output), Object.values(LINES));
  });
}

t.test("the script is for the login shell unless one is named, and for no third shell", async (t) => {
  const project = new Project();
  t.match(project.msdmd(["completion"], { env: { SHELL: "/bin/zsh" } }).stdout, /^#compdef msdmd/);
  t.match(project.msdmd(["completion"], { env: { SHELL: undefined } }).stdout, /^complete .* msdmd$/m);
  t.match(project.msdmd(["completion", "fish"]), { status: 2, stderr: /for bash or zsh, not "fish"/ });
});

t.test("--help lists the daily commands first", async (t) => {
  const listed = new Project().msdmd(["--help"]).stdout.match(/(?<=^ {2})\w+/gm)!;
  t.strictSame(listed.slice(0, 7), ["init", "declare", "audit", "run", "falsify", "mutate", "status"]);
  t.strictSame(listed.toSorted(), Object.keys(CATALOGUE).sort());
});
