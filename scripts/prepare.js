// npm's `prepare`: builds the package after an install from a checkout or a git URL.
import { execFileSync } from "node:child_process";

execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio: ["ignore", 2, 2] });
