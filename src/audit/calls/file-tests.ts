// Lists the tests of one file, and the calls that it offers.
import type { CallTarget } from "../../model/graph.js";
import type { Callable } from "../../model/source.js";
import { bindingOf, type Position, type WrittenTest } from "./positions.js";
import type { CallResolver } from "./resolver.js";
import { callFor } from "./spelling.js";

export interface FileTest {
  /** The id of its gap, and so its name in the baseline. */
  name: string;
  line: number;
  /** Its suites as they are written, outermost first, and then its own title or name. */
  path: string[];
  /** Of its body, without regard to white space. Absent where it has none, as for a todo. */
  fingerprint: string | undefined;
  isDeclared: boolean;
  positions: Position[];
}

export interface OfferedCall {
  /** With its `self::`. */
  call: string;
  type: CallTarget["type"];
  path: string[];
  line: number;
}

export function testsOf(resolver: CallResolver, covered: Set<Position>): FileTest[] {
  const { callables, registrations } = resolver.outline;
  const testOf = (written: WrittenTest, name: string): FileTest => {
    const positions = resolver.positionsOf(written);
    const { line, fingerprint } = written;
    const isDeclared = positions.every((each) => covered.has(each));
    return { name, line, path: positions[0]!.names, fingerprint, isDeclared, positions };
  };
  const functions = callables.filter(({ executable }) => executable);
  const tests = functions.map((each) => testOf(each, each.name));
  // A function and the call that registers it are one test, with one gap.
  const isDeclared = new Map(functions.map((each, at) => [bindingOf(each), tests[at]!.isDeclared]));
  for (const each of registrations) {
    const test = testOf(each, (each.computed && each.passes) || each.title);
    const ofFunction = isDeclared.get(each.passes ?? each.wraps ?? "");
    if (ofFunction === undefined || (ofFunction && !test.isDeclared)) tests.push(test);
  }
  return tests;
}

export function testsAt(positions: Position[], tests: FileTest[]): FileTest[] {
  const wanted = new Set(positions);
  const found = tests.filter((test) => test.positions.some((each) => wanted.has(each)));
  const [first] = positions;
  if (found.length > 0 || first?.type !== "function") return found;
  const { name, line, fingerprint } = first.of as Callable;
  return [{ name, line, path: first.names, fingerprint, isDeclared: true, positions: [first] }];
}

/** One call for each test, suite and plain function that a check could name, in the order of the file. */
export function callsOffered(resolver: CallResolver): OfferedCall[] {
  const offered = new Map<string, OfferedCall>();
  for (const position of resolver.positions) {
    const found = (position.of as Callable).obstacle ? undefined : callFor(resolver, position);
    if (!found || offered.has(found.call)) continue;
    const { call, target } = found;
    offered.set(call, { call, type: target.type, path: position.names, line: position.of.line });
  }
  return [...offered.values()].sort((a, b) => a.line - b.line);
}
