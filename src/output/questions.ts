// Asks the person at the terminal. Questions go to stderr, so that stdout holds only the result.
import { createInterface, type Interface } from "node:readline";
import { isatty } from "node:tty";
import { printNote } from "./print.js";

export type Ask = (question: string) => Promise<string | undefined>;

export function hasTerminal(): boolean {
  return isatty(0);
}

/** An answer is trimmed, and undefined once the input has ended. One reader serves all, so that none is lost. */
export async function withQuestions<Result>(job: (ask: Ask) => Promise<Result>): Promise<Result> {
  let reader: Interface | undefined;
  let answers: AsyncIterator<string, undefined> | undefined;
  try {
    return await job(async (question) => {
      printNote(question);
      reader ??= createInterface({ input: process.stdin, terminal: false });
      answers ??= reader[Symbol.asyncIterator]();
      return (await answers.next()).value?.trim();
    });
  } finally {
    reader?.close();
  }
}
