// Keeps a copy of the text that a process prints while a test runs.
const LONGEST = 64 * 1024;

export class Printed {
  readonly #captures = new Set<{ text: string }>();
  #isListening = false;

  /** Returns the function that stops, and gives the text. */
  capture(): () => string {
    if (!this.#isListening) for (const stream of [process.stdout, process.stderr]) this.#listenTo(stream);
    this.#isListening = true;
    const capture = { text: "" };
    this.#captures.add(capture);
    return () => {
      this.#captures.delete(capture);
      return capture.text.slice(0, LONGEST);
    };
  }

  /** Buffers are left out, since a runner sends its own binary messages in them. */
  #listenTo(stream: NodeJS.WriteStream): void {
    const apply = (write: typeof stream.write, self: unknown, args: unknown[]): unknown => {
      if (typeof args[0] === "string")
        for (const capture of this.#captures) if (capture.text.length < LONGEST) capture.text += args[0];
      return Reflect.apply(write, self, args);
    };
    // A runner may have made it read-only, and the output is then not kept.
    Reflect.set(stream, "write", new Proxy(Reflect.get(stream, "write"), { apply }));
  }
}
