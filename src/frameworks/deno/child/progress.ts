// Reads from deno's default output what its report leaves out: the running test, retries, and uncaught errors.
// Nothing that is read here can make a test pass.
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

  #read(line: string): void {
    const [, file] = FILE_STARTS.exec(line) ?? [];
    const [, title, result] = TEST_LINE.exec(line) ?? [];
    if (result === "retrying") this.#retried.add(title!);
    if (file !== undefined || (result !== undefined && title === this.#running)) this.stopClock();
    if (file !== undefined) this.#file = resolve(this.cwd, file);
    else if (this.#file && title !== undefined && result === undefined && this.#running === undefined) {
      this.#running = title;
      this.ride.send({ type: "running", file: this.#file, path: [title] });
    }
  }
}
