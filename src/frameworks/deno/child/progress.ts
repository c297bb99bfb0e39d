// Reads from deno's default output what its report leaves out: each test's file, the running test, retries, and
// uncaught errors. Only the report can say that a test passed.
import { resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { stripVTControlCharacters } from "node:util";
import type { Ride } from "../../../child/javascript/ride.js";

const LONGEST_KEPT = 1024 * 1024;
const FILE_STARTS = /^running \d+ tests? from (.*)$/;
const TEST_LINE = /^(\S.*?) \.\.\.(?: (\w+).*)?$/;
const UNCAUGHT = /^(\S.*) \(uncaught error\)\nerror: (.*)\n([^]*?)^This error was not caught/gm;

export class DenoOutput {
  readonly #decoder = new StringDecoder();
  readonly #retried = new Set<string>();
  /** By the title of an outermost test. */
  readonly #files = new Map<string, Set<string>>();
  #file: string | undefined;
  #running: string | undefined;
  #line = "";
  #text = "";

  constructor(
    readonly ride: Ride,
    readonly cwd: string,
  ) {}

  /** deno prints a test's title before it runs the test, and ends the line afterwards. */
  readonly hear = (chunk: Buffer): void => {
    const text = stripVTControlCharacters(this.#decoder.write(chunk));
    const lines = (this.#line + text).split("\n");
    this.#text = (this.#text + text).slice(-LONGEST_KEPT);
    this.#line = lines.at(-1)!.slice(0, LONGEST_KEPT);
    for (const line of lines) this.#read(line);
  };

  /** With `--parallel`, a line names the test's file before its title. */
  wasRetried(title: string): boolean {
    return [...this.#retried].some((each) => each === title || each.endsWith(` => ${title}`));
  }

  /** The report files a test under the module that registered it, which for `describe` and `it` is a library's. */
  filesRunning(name: string): string[] {
    const parts = name.split(" > ");
    return parts.flatMap((_part, at) => [...(this.#files.get(parts.slice(0, at + 1).join(" > ")) ?? [])]);
  }

  uncaughtErrors(): { file: string; heading: string; stack: string }[] {
    return [...this.#text.matchAll(UNCAUGHT)].map(([, file, heading, stack]) => ({
      file: resolve(this.cwd, file!),
      heading: heading!,
      stack: stack!,
    }));
  }

  stopClock(): void {
    if (this.#running !== undefined) this.ride.send({ type: "running", file: this.#file! });
    this.#running = undefined;
  }

  #noteFile(printed: string): void {
    const [, named, title = printed] = /^(\.\S+) => (.*)$/.exec(printed) ?? [];
    const file = named ? resolve(this.cwd, named) : this.#file;
    if (file) this.#files.set(title, (this.#files.get(title) ?? new Set<string>()).add(file));
  }

  #read(line: string): void {
    const [, file] = FILE_STARTS.exec(line) ?? [];
    const [, title, result] = TEST_LINE.exec(line) ?? [];
    if (title !== undefined) this.#noteFile(title);
    if (result === "retrying") this.#retried.add(title!);
    if (file !== undefined || (result !== undefined && title === this.#running)) this.stopClock();
    if (file !== undefined) this.#file = resolve(this.cwd, file);
    else if (this.#file && title !== undefined && result === undefined && this.#running === undefined) {
      this.#running = title;
      this.ride.send({ type: "running", file: this.#file, path: [title] });
    }
  }
}
