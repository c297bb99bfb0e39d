// What a plug-in reports about the inputs of the tests that it watches. Paths are absolute.
export type Observation =
  /** A module that was looked for and not found is `read` at each path where it could have been. */
  | { type: "observed"; how: "read"; path: string; changedAt?: number }
  | { type: "observed"; how: "listed" | "written"; path: string }
  /** A folder in which the runtime looks for modules, and a package that it loaded from a folder of installed ones. */
  | { type: "observed"; how: "searched" | "installed"; path: string }
  /** The tests started something that cannot be watched. */
  | { type: "observed"; how: "everything" };

/** `changedAt` is the file's change time as it was read, in milliseconds since 1970, or else one of these. */
export const STAMPS = {
  absent: 0,
  folder: 1,
  /** The read was noticed late, and the file had changed since the process started. */
  unknown: -1,
} as const;
