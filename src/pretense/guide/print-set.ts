// A set of fingerprints in a typed array. Most steps add to it, and a Set would take a tenth of their time.

export class PrintSet {
  size = 0;
  #slots = new Int32Array(1024);

  /** Whether it was new. */
  add(print: number): boolean {
    // Zero marks a free slot.
    if (!place(this.#slots, print || 0x5bd1e995)) return false;
    if (++this.size * 2 > this.#slots.length) {
      const larger = new Int32Array(this.#slots.length * 4);
      for (let at = 0; at < this.#slots.length; at++)
        if (this.#slots[at] !== 0) place(larger, this.#slots[at]!);
      this.#slots = larger;
    }
    return true;
  }
}

function place(slots: Int32Array, print: number): boolean {
  const mask = slots.length - 1;
  let at = print & mask;
  for (; slots[at] !== 0; at = (at + 1) & mask) if (slots[at] === print) return false;
  slots[at] = print;
  return true;
}
