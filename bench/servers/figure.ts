// What a benchmark of the servers is given, and what it gives back.
export interface ServerSettings {
  files: number;
  rounds: number;
  isolation: string;
}

export interface Figure {
  work: string;
  ours: number;
  peer: string;
  peers: number;
  unit: "ms" | "MB";
  /** The most that ours may be, as a multiple of the peer's. */
  goal?: number;
}

export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!;
}
