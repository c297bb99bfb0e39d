// npm's `prepare`: builds the package after an install from a checkout or a git URL.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const stdio = ["ignore", 2, 2];

// `npm install -g` from a git URL, which the pre-commit program uses, installs nothing into its clone.
if (!existsSync("node_modules/tsx")) installBuildTools();
execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio });

function installBuildTools() {
  // The outer npm passes its settings down; these take precedence over them.
  const here = ["--global=false", "--location=project", `--prefix=${process.cwd()}`, "--dry-run=false"];
  // Without --ignore-scripts it would run this script again.
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", ...here];
  execFileSync("npm", args, { stdio, shell: process.platform === "win32" });
}
