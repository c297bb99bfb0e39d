// What code that is planted in an edited file writes to its log, one JSON line for each.
export type ProbeEvent = { tag: number; probe: number } | WatchedSlip;

/** An error that the language or the system raised by itself, whether or not something then caught it. */
export interface WatchedSlip {
  /** The same for the same slip in another run. */
  key: string;
  /** "Class: message". */
  message: string;
  /** The absolute path of the project's innermost file on the stack, or empty. */
  raisedIn: string;
  /** A file of the project's that it passed through on its way out. */
  seenIn: string;
  /** Working code hardly does this on purpose: it is a typo's kind, came from an edited function, or ended a process. */
  isGrave: boolean;
}
