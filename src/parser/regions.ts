// The stretches of a file in which a line does not mean what it seems to.
export interface Region {
  /** A `comment` is a block comment or a module's docstring. */
  kind: "string" | "comment";
  start: number;
  end: number;
}

export interface SyntaxFault {
  line: number;
  message: string;
}

/** Returns a function from an offset in `text` to its 1-based line. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}
