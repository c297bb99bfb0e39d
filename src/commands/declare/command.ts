// msdmd declare
import { painter } from "../../formats/terminal.js";
import { UsageError } from "../../model/usage-error.js";
import { interruptibly } from "../../output/interruption.js";
import { print, printJson, usesColour } from "../../output/print.js";
import { type Ask, hasTerminal, withQuestions } from "../../output/questions.js";
import { Session } from "../../session/session.js";
import type { Arguments, Command } from "../command.js";
import { declare } from "./declare.js";
import type { DeclareRequest } from "./plan.js";
import { declareText } from "./text.js";

const QUESTIONS = {
  id: "The contract's id, in snake_case: ",
  in: "The source file that keeps the promise: ",
  given: "Given: ",
  then: "Then: ",
  test: "The test that proves it, as FILE::CALL: ",
};

type Needed = keyof typeof QUESTIONS;

export const command: Command = {
  positionals: "ID",
  flags: {
    in: { type: "string", value: "SOURCE", help: "the file that keeps the promise" },
    given: { type: "string", value: "TEXT", help: "the situation" },
    then: { type: "string", value: "TEXT", help: "what is promised in it" },
    test: { type: "string", value: "FILE::CALL", help: "the test, suite or class that proves it" },
    class: { type: "string", value: "NAME", help: "the contract's class" },
    mutates: { type: "string", value: "SURFACES", help: "what the test changes, or none (default: hmmm)" },
    cleanup: { type: "string", value: "TEXT", help: "how it puts that back, or none (default: hmmm)" },
  },
  async run(args) {
    if (args.positionals.length > 1)
      throw new UsageError(
        `unexpected argument "${args.positionals[1]}"; put text that has spaces in quotes`,
      );
    const session = Session.open(args.root);
    const { graph, falsifiers } = await session.project();
    const contracts = new Set(graph.contracts.map(({ id }) => id));
    const request = await withQuestions((ask) => requestOf(args, contracts, ask));
    return interruptibly(async (signal) => {
      const report = await declare(session, request, { signal });
      if (args.format === "json") printJson(report);
      else print(declareText(report, falsifiers.has(report.contract.id), painter(usesColour())));
      return report.ok ? 0 : 1;
    });
  },
};

async function requestOf(args: Arguments, contracts: Set<string>, ask: Ask): Promise<DeclareRequest> {
  const known = (name: Needed): string | undefined =>
    name === "id" ? args.positionals[0] : args.string(name);
  const needsPromise = (id: string | undefined): boolean =>
    !contracts.has(id ?? "") || ["in", "given", "then", "class"].some((name) => args.given(name));
  async function value(name: Needed): Promise<string> {
    let answer = known(name) ?? "";
    while (answer === "") {
      const typed = hasTerminal() ? await ask(QUESTIONS[name]) : undefined;
      if (typed === undefined) {
        const needed: Needed[] = needsPromise(known("id")) ? ["id", "in", "given", "then", "test"] : ["test"];
        const missing = needed
          .filter((each) => !known(each))
          .map((each) => (each === "id" ? "ID" : `--${each}`));
        throw new UsageError(
          `declare needs ${missing.join(", ")}: msdmd declare ID --in SOURCE --given TEXT --then TEXT --test FILE::CALL`,
        );
      }
      answer = typed;
    }
    return answer;
  }
  const id = await value("id");
  const promise = needsPromise(id)
    ? {
        in: await value("in"),
        given: await value("given"),
        then: await value("then"),
        class: args.string("class"),
      }
    : undefined;
  const [mutates, cleanup] = [args.string("mutates"), args.string("cleanup")];
  return { id, promise, test: await value("test"), mutates, cleanup, mayGrowBaseline: true };
}
