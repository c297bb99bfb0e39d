// Runs one file at a time through the project's vitest, in the pool and environment that its configuration chooses.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHANNEL, type Link } from "../../../child/javascript/runner/link.js";
import { admitWorkers } from "../../../child/javascript/runner/own-workers.js";
import { serve, type Service } from "../../../child/javascript/runner/serve.js";
import { TYPE_TEST } from "../package.js";
import { environmentsOf, type Vitest } from "./api.js";
import { closePool, OWN_WORKERS } from "./internals.js";
import { isSupported, plugIn, refuseLeftOut, refuseProject, refuseTypeTest } from "./plug-in.js";
import { ONE_WORKER, rehearse } from "./rehearsals.js";
import { ServerInputs } from "./server-inputs.js";

interface NodeApi {
  createVitest(mode: "test", options: object): Promise<Vitest>;
}

/** For every project. A timeout of zero is none: the deadline is msdmd's. */
const OVERRIDES = { allowOnly: true, testTimeout: 0, hookTimeout: 0, bail: 0, disableConsoleIntercept: true };
/** A worker process has the channel after its three streams and vitest's own channel. */
const CHANNEL_IN_PROCESS = 4;

export function main(): Promise<void> {
  Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env["NODE_ENV"] ?? "test" });
  return serve(open);
}

async function open(link: Link): Promise<Service> {
  const { config, runner: folder, scratch, overlay } = link.request;
  const server = new ServerInputs(link);
  admitWorkers(server.inputs, OWN_WORKERS, ({ stdio }) => {
    if (stdio.includes("ipc")) stdio[CHANNEL_IN_PROCESS] = CHANNEL;
  });
  const api = (await server.inputs.unobserved(
    () => import(pathToFileURL(join(folder, "dist/node.js")).href),
  )) as NodeApi;
  const vitest = await api.createVitest("test", {
    ...OVERRIDES,
    ...(config && { config }),
    maxWorkers: 1,
    minWorkers: 1,
    watch: false,
    cache: false,
    fsModuleCache: false,
    api: false,
    ui: false,
    coverage: { enabled: false },
    typecheck: { enabled: false },
    reporters: [{}],
  });
  const requestFile = join(scratch, "request.json");
  const handover = {
    requestFile,
    descriptor: CHANNEL_IN_PROCESS,
    ...(overlay && { socket: join(scratch, "s") }),
  };
  plugIn(vitest, server, { folder, scratch, handover });
  const everyConfig = [vitest, ...vitest.projects].map((each) => each.config);
  for (const each of everyConfig)
    Object.assign(each, OVERRIDES, { testNamePattern: undefined }, overlay && ONE_WORKER);
  const edited = editInMemory(vitest, link);
  let hasUnhandled = false;

  return {
    async run() {
      const { file } = link.request;
      server.inputs.unobserved(() => writeFileSync(requestFile, JSON.stringify(link.request)));
      const matching = server.inputs.unobserved(() =>
        vitest.projects.filter((each) => each.matchesTestGlob(file)),
      );
      // vitest itself never executes the files of such a project, and a wrong type would pass if it did.
      const projects = matching.filter((each) => !each.config.typecheck?.only);
      if (projects.length === 0) {
        const refuse = matching.length > 0 || TYPE_TEST.test(file) ? refuseTypeTest : refuseLeftOut;
        return (refuse(server, file), true);
      }
      if (!projects.every(isSupported)) return (refuseProject(server, file), true);
      if (handover.socket)
        return rehearse(vitest, projects[0]!, { link, server, edited, socket: handover.socket });
      const result = await vitest.runTestSpecifications(
        projects.map((each) => each.createSpecification(file)),
      );
      // vitest 3 keeps a worker for the next run unless it isolates files in the ordinary way.
      if (everyConfig.some(keepsWorkers)) await closePool(vitest);
      hasUnhandled = result.unhandledErrors.length > 0;
      return !hasUnhandled && result.testModules.every((each) => each.moduleId !== file || each.ok());
    },
    // What a global set-up made would be shared by the runs, and its tear-down would have no say in them.
    canStay: () => !overlay && !hasUnhandled && everyConfig.every(({ globalSetup }) => !globalSetup?.length),
    refresh() {
      const changed = server.shared.renew(link.request.changed);
      for (const file of [
        ...(changed ?? []),
        ...edited.splice(0),
        ...(link.request.exposure ? [link.request.file] : []),
      ])
        vitest.invalidateFile(file);
      return changed !== undefined;
    },
    close: () => vitest.close(),
  };
}

function keepsWorkers({ pool, isolate, poolOptions }: Vitest["config"]): boolean {
  return (
    pool.startsWith("vm") ||
    isolate === false ||
    /"isolate":false|"single\w+":true/.test(JSON.stringify(poolOptions ?? {}))
  );
}

/**
 * Gives vite a rehearsal's texts in place of the files' own, and appends to the test file the line that hands over
 * its functions. Returns the list to which each file is added that vite has been given in such a form.
 */
function editInMemory(vitest: Vitest, link: Link): string[] {
  const edited: string[] = [];
  // Plugins given to vitest reach its root project alone, so each project's own pipeline is extended.
  for (const { pluginContainer } of environmentsOf(vitest)) {
    const transform = pluginContainer.transform.bind(pluginContainer);
    pluginContainer.transform = async (code, id, ...rest) => {
      const { file, exposure, overlay } = link.request;
      const suffix = id === file ? exposure : "";
      if (suffix || overlay?.[id] !== undefined) edited.push(id);
      const result = await transform(overlay?.[id] ?? code, id, ...rest);
      return suffix ? { ...result, code: result.code + suffix } : result;
    };
  }
  return edited;
}
