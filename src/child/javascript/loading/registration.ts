// Node's public way to hook module loading in the thread that loads, where it is sound.
import Module, { type LoadHookContext, type ResolveHookContext } from "node:module";

export interface ModuleHooks {
  resolve?(
    specifier: string,
    context: ResolveHookContext,
    next: (specifier: string, context?: object) => unknown,
  ): unknown;
  load?(url: string, context: LoadHookContext, next: (url: string, context?: object) => unknown): unknown;
}

/** Before these releases the hooks mishandled CommonJS. tsx changes to them at the same points, so ours share its chain. */
const SOUND_FROM: Record<string, string> = { 22: "22.22.3", 23: "24", 24: "24.11.1", 25: "25.1.0" };

const { node } = process.versions;
const register = Reflect.get(Module, "registerHooks") as ((hooks: ModuleHooks) => void) | undefined;

/** Undefined where hooks must run in a thread of their own. */
export const registerInThread =
  register && isAtLeast(SOUND_FROM[parseInt(node)] ?? "0") ? register : undefined;

function isAtLeast(version: string): boolean {
  const own = node.split(".").map(Number);
  const differences = version.split(".").map((part, at) => own[at]! - Number(part));
  return (differences.find((each) => each !== 0) ?? 0) >= 0;
}
