// Says which files are on the call stack, without the cost of formatting it.
import { fileURLToPath } from "node:url";

export type AnyFunction = (...args: unknown[]) => unknown;

/** The files of the calls that led to `callee`, nearest first. Node's own are named `node:…`. */
export function callersOf(callee: (...args: never[]) => unknown, depth: number): string[] {
  // oxlint-disable-next-line typescript/unbound-method -- It is only put back.
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: NodeJS.CallSite[] } = {};
  Error.prepareStackTrace = (_error, sites) => sites;
  Error.stackTraceLimit = depth;
  Error.captureStackTrace(holder, callee);
  const sites = Array.isArray(holder.stack) ? holder.stack : [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.flatMap((site) => {
    const name = site.getFileName();
    return name?.startsWith("file:") ? fileURLToPath(name) : name || [];
  });
}

/** Whether the path is in the repository at `top`, and is neither installed there nor msdmd's own code. */
export function isProjectFile(top: string, path: string): boolean {
  const isInside = path === top || path.startsWith(`${top}/`);
  return isInside && !`${path}/`.includes("/node_modules/", top.length) && !path.startsWith(`${__dirname}/`);
}
