// Asks msdmd how to resolve or load a module. Each thread has a pipe of its own.
import type { ModuleAnswer, ModuleQuestion } from "../../model/protocol.js";
import { readLine, writeLine } from "./wire.js";

export const MAIN_THREAD_PIPE = 4;
export const HOOKS_THREAD_PIPE = 5;

export const TRANSPILED = /\.(?:[cm]?ts|[jt]sx)$/;

export function ask(pipe: number, question: ModuleQuestion): ModuleAnswer {
  writeLine(pipe, "", question);
  const answer = readLine<ModuleAnswer>(pipe);
  if (answer.error !== undefined) throw new SyntaxError(answer.error);
  return answer;
}

export function isInstalled(path: string): boolean {
  return path.includes("/node_modules/");
}
