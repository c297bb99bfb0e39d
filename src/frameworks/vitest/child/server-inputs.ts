// Sorts what vitest's own process reads into each test file's modules, and what counts against all of them.
import { Inputs } from "../../../languages/javascript/runner/child/inputs.js";
import type { CurrentRide } from "../../../languages/javascript/runner/child/current-ride.js";
import { isFile, SharedInputs } from "../../../languages/javascript/runner/child/shared-inputs.js";
import type { Observation } from "../../../model/protocol/ride.js";
import { environmentsOf, type Vitest } from "./api.js";
import { isSearchForWorkspace } from "./internals.js";

export class ServerInputs {
  readonly inputs: Inputs;
  readonly shared: SharedInputs;
  /** vitest reads each of these to find its environment, and looks at its size. */
  readonly testFiles = new Set<string>();
  /** Files that were read while tests were loading, and are shared unless they turn out to be modules. */
  readonly #held = new Map<string, Observation>();
  #isServingTests = false;

  constructor(readonly ride: CurrentRide) {
    this.shared = new SharedInputs(ride);
    this.inputs = new Inputs(ride.top, (observation) => this.#sort(observation), isSearchForWorkspace);
  }

  watch(vitest: Vitest): void {
    for (const { vite } of [vitest, ...vitest.projects])
      for (const path of vite.config.configFileDependencies) this.inputs.note("read", path);
    for (const { pluginContainer } of environmentsOf(vitest)) {
      const resolveId = pluginContainer.resolveId.bind(pluginContainer);
      pluginContainer.resolveId = async (specifier, importer, ...rest) => {
        const found = await resolveId(specifier, importer, ...rest);
        if (!found && importer) this.inputs.noteMissing(specifier, importer);
        return found;
      };
    }
  }

  /** The configuration has been read, and the global set-up has run. */
  beginServing(): void {
    if (this.#isServingTests) return;
    this.inputs.noteRequired();
    this.inputs.noteLoadedScripts();
    this.#isServingTests = true;
  }

  /** In a warm process: these files will be read again, and reported as they then stand. */
  forget(changed: string[]): void {
    for (const path of changed) this.#held.delete(path);
    if (changed.length > 0) this.inputs.forget();
  }

  /** The workers report the modules that they ran. The graph adds those that a mock or a plug-in stood in for. */
  settle(vitest: Vitest, files: string[]): void {
    const graphs = environmentsOf(vitest).map(({ moduleGraph }) => moduleGraph.fileToModulesMap);
    const users = new Map<string, string[]>();
    for (const file of new Set(files)) {
      const modules = new Set(graphs.flatMap((graph) => [...(graph.get(file) ?? [])]));
      for (const { importedModules } of modules) for (const each of importedModules) modules.add(each);
      for (const path of new Set([file, ...[...modules].flatMap((each) => each.file ?? [])]))
        if (this.#held.has(path)) (users.get(path) ?? users.set(path, []).get(path)!).push(file);
    }
    for (const [path, those] of users) this.ride.send({ ...this.#held.get(path)!, files: those });
    for (const [path, observation] of this.#held)
      if (!this.testFiles.has(path) && !graphs.some((graph) => graph.has(path))) this.shared.add(observation);
  }

  #sort(observation: Observation): void {
    this.shared.stamp(observation);
    const path = observation.how === "read" ? observation.path : undefined;
    if (path && (this.testFiles.has(path) || (this.#isServingTests && isFile(path))))
      this.#held.set(path, observation);
    else this.shared.add(observation);
  }
}
