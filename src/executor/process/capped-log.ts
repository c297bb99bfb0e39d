// Keeps the start and the end of a child's output, in bounded memory however much it prints.

// === CONTRACTS ===
// id: output_is_capped
//   given: a check that prints a gigabyte
//   then: at most 1 MiB is kept, and msdmd's memory does not grow with it
//   class: safety
// === END CONTRACTS ===

const HEAD_BYTES = 256 * 1024;
/** With the head and the note between them, within 1 MiB. */
const TAIL_BYTES = 767 * 1024;

export class CappedLog {
  readonly #head: Buffer[] = [];
  #headLength = 0;
  #ring: Buffer | undefined;
  #afterHead = 0;

  write(chunk: Buffer): void {
    const forHead = Math.min(chunk.length, HEAD_BYTES - this.#headLength);
    if (forHead > 0) this.#head.push(chunk.subarray(0, forHead));
    this.#headLength += forHead;
    for (let from = forHead; from < chunk.length;) {
      this.#ring ??= Buffer.allocUnsafe(TAIL_BYTES);
      const copied = chunk.copy(this.#ring, this.#afterHead % TAIL_BYTES, from);
      this.#afterHead += copied;
      from += copied;
    }
  }

  text(): string {
    const ring = this.#ring ?? Buffer.alloc(0);
    const dropped = this.#afterHead - TAIL_BYTES;
    if (dropped <= 0) return Buffer.concat([...this.#head, ring.subarray(0, this.#afterHead)]).toString();
    const oldest = this.#afterHead % TAIL_BYTES;
    const note = Buffer.from(`\n[${dropped} bytes of output dropped]\n`);
    return Buffer.concat([...this.#head, note, ring.subarray(oldest), ring.subarray(0, oldest)]).toString();
  }
}
