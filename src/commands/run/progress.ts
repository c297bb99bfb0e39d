// Follows a run's events, and says in one line how far it is.
import { failsRun, type RunEvent } from "../../model/reports/run.js";

export function runProgress(): (event: RunEvent) => string {
  const running = new Set<string>();
  let [planned, finished, failing] = [0, 0, 0];
  return (event) => {
    if (event.type === "planned") planned = event.checks;
    else if (event.type === "started") running.add(event.id);
    else if (event.type === "finished") {
      running.delete(event.result.id);
      finished++;
      if (failsRun(event.result)) failing++;
    }
    return `[${finished}/${planned}]${failing > 0 ? ` ${failing} failing` : ""}  ${[...running].reverse().join(", ")}`;
  };
}
