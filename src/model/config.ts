// msdmd.json, with its defaults filled in.
export type Isolation = "check" | "file" | "session";

export type Capability = { command: string | string[] } | { env: string };

export interface Config {
  include?: string[];
  exclude: string[];
  tests?: string[];
  harness: string[];
  undeclared: "all" | "declaring-files" | "none";
  python?: string;
  pythonPath: string[];
  /** Seconds, for checks that give none. */
  timeout: number;
  isolation: Isolation;
  capabilities: Record<string, Capability>;
  /** Each maps what is waived to the reason. */
  waivers: {
    /** Check ids. */
    skipped: Record<string, string>;
    /** Mutant ids. */
    mutants: Record<string, string>;
    /** What `audit --against` would refuse. */
    changes: Record<string, string>;
  };
  mutation: { minScore?: number; build?: string };
  /** `ignore` holds globs of files that count for no result unless it was seen to read them. It replaces the default. */
  inputs: { ignore?: string[] };
}
