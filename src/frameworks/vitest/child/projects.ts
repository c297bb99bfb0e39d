// Says which of the configuration's projects hold each test file, those that `--project` left out included.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { CurrentRide } from "../../../languages/javascript/runner/child/current-ride.js";
import type { Vitest } from "./api.js";

interface NodeApi {
  createVitest(mode: "test", options: object): Promise<Vitest>;
}

/** `folder` is that of the project's vitest, and `ran` are the test files of the run. */
export async function reportProjects(
  vitest: Vitest,
  folder: string,
  ride: CurrentRide,
  ran: Set<string>,
): Promise<void> {
  const files = ride.files.filter((file) => ran.has(file));
  if (files.length === 0) return;
  const whole = vitest.config.project?.length ? await withEveryProject(vitest, folder) : vitest;
  for (const file of files) {
    const holding = whole.projects.filter((project) => project.name && project.matchesTestGlob(file));
    const environments = holding.map(({ name }) => name);
    if (environments.length > 0) ride.send({ type: "expected", file, environments });
  }
  if (whole !== vitest) await whole.close();
}

/** vitest never resolves a project that is left out, so a second instance reads the configuration with no filter. */
async function withEveryProject(vitest: Vitest, folder: string): Promise<Vitest> {
  const api = (await import(pathToFileURL(join(folder, "dist/node.js")).href)) as NodeApi;
  const { configFile: config = false, mode } = vitest.vite.config;
  const quiet = { watch: false, api: false, ui: false, cache: false, reporters: [{}] };
  // A project that cannot even be set up here, such as one for a browser that is not installed, must not fail the run.
  return api.createVitest("test", { root: vitest.config.root, config, mode, ...quiet }).catch(() => vitest);
}
