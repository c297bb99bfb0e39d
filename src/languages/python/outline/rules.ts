// What a Python test framework says of the module or class that holds a definition.
import type { Definition } from "./definitions.js";

export interface CollectingRules<Settings = unknown> {
  /** Says which of the module's functions are tests. Undefined where none is. */
  inModule?(settings: Settings | undefined): NameTest | undefined;
  /** The same for a class, which holds what it inherits, and whose `bases` are those from outside the project. */
  inClass(definition: Definition, settings: Settings | undefined): NameTest | undefined;
}

export type NameTest = (name: string) => boolean;

/** A base from outside the project cannot be read, so its name decides. */
export function isTestCase({ bases }: Definition): boolean {
  return bases.some((base) => /Test|Case$/.test(base.slice(base.lastIndexOf(".") + 1)));
}

/** The value of `__test__`, where the module or class sets it. */
export function testFlagIn(members: Definition[]): boolean | undefined {
  const flag = members.findLast(({ name }) => name === "__test__");
  const value = flag && /^[\s(]*(True|False)/.exec(flag.assigned)?.[1];
  return value ? value === "True" : undefined;
}
