// Decides the text that vite compiles for each module, and keeps a warm process from serving old text.
import type { JoinedRide } from "../../../languages/javascript/runner/child/join-ride.js";
import type { BatchOrder } from "../../../languages/javascript/runner/child/order.js";
import { environmentsOf, type Vitest } from "./api.js";
import type { ServerInputs } from "./server-inputs.js";

export class ServedModules {
  /** The files that vite holds in another form than that on disk. */
  readonly #edited = new Set<string>();

  /** Gives vite a batch's overlay in place of the files, and appends the line that hands over plain functions. */
  constructor(
    readonly vitest: Vitest,
    readonly joined: JoinedRide,
    readonly server: ServerInputs,
  ) {
    // Plugins given to vitest reach its root project alone, so each project's own pipeline is extended.
    for (const { pluginContainer } of joined.ride.selects ? environmentsOf(vitest) : []) {
      const transform = pluginContainer.transform.bind(pluginContainer);
      pluginContainer.transform = async (code, id, ...rest) => {
        const [overlaid, suffix] = [joined.order?.overlay?.[id], joined.ride.exposureFor(id)];
        if (suffix || overlaid !== undefined) this.#edited.add(id);
        const result = await transform(overlaid ?? code, id, ...rest);
        return suffix ? { ...result, code: result.code + suffix } : result;
      };
    }
  }

  /** False where Node or the configuration may have loaded an overlaid file from disk. */
  servedWholeOverlay(): boolean {
    const files = Object.keys(this.joined.order?.overlay ?? {});
    return files.every((file) => this.#edited.has(file) && !this.server.shared.has(file));
  }

  /** Drops the modules whose text differs in the new batch, and returns them. Undefined where that is not enough. */
  refresh(order: BatchOrder): string[] | undefined {
    const changed = this.server.shared.renew(order);
    if (!changed) return undefined;
    this.server.forget(changed);
    const exposed = order.files.filter((file) => this.joined.ride.exposureFor(file));
    const dropped = new Set([...changed, ...this.#edited, ...exposed, ...Object.keys(order.overlay ?? {})]);
    this.#edited.clear();
    for (const file of dropped) this.vitest.invalidateFile(file);
    return [...dropped];
  }
}
