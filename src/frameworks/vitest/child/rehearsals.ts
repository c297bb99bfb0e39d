// Rehearses one test file again and again in one worker, which takes a few milliseconds where a new one takes hundreds.
// vitest is given the file many times over, and before each turn the worker asks this process for msdmd's next request.
import { createServer, type Socket } from "node:net";
import type { Link } from "../../../child/javascript/runner/link.js";
import { MOST_REQUESTS, type RunnerRequest } from "../../../child/javascript/runner/request.js";
import { awaitRequest } from "../../../child/javascript/runner/serve.js";
import type { Vitest, VitestProject } from "./api.js";
import type { ServerInputs } from "./server-inputs.js";

interface Stage {
  link: Link;
  server: ServerInputs;
  /** The files that vite holds in another form than that on disk. */
  edited: string[];
  socket: string;
}

/** The settings under which each version of vitest runs all files in one worker. */
export const ONE_WORKER = {
  isolate: false,
  maxWorkers: 1,
  poolOptions: {
    forks: { singleFork: true, isolate: false },
    threads: { singleThread: true, isolate: false },
  },
};

/** Resolves only if the worker dies, or its turns run out. */
export async function rehearse(vitest: Vitest, project: VitestProject, stage: Stage): Promise<boolean> {
  let isFirst = true;
  const answer = (worker: Socket): void => {
    const changed = isFirst ? [] : nextChanges(stage);
    isFirst = false;
    for (const file of changed) vitest.invalidateFile(file);
    worker.write(`${JSON.stringify({ ...stage.link.request, changed } satisfies RunnerRequest)}\n`);
  };
  createServer((worker) => worker.on("error", () => {}).on("data", () => answer(worker))).listen(
    stage.socket,
  );
  const { file } = stage.link.request;
  await vitest.runTestSpecifications(
    Array.from({ length: MOST_REQUESTS + 1 }, () => project.createSpecification(file)),
  );
  return false;
}

function nextChanges({ link, server, edited }: Stage): string[] {
  const unused = Object.keys(link.request.overlay!).find(
    (file) => !edited.includes(file) || server.shared.has(file),
  );
  // Node or the configuration may have loaded it from disk, so only a real run can say what the edit does.
  if (unused) link.write({ type: "observed", how: "everything" });
  awaitRequest(link);
  const { changed: announced, overlay, exposure, file } = link.request;
  const changed = server.shared.renew(announced);
  if (!changed) process.kill(process.pid, "SIGKILL");
  return [
    ...new Set([...changed!, ...edited.splice(0), ...Object.keys(overlay!), ...(exposure ? [file] : [])]),
  ];
}
