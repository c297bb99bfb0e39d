// A test framework's entry in the reading list, which serves the parser and the audit.
import type { Discovery } from "./discovery.js";

export interface Framework {
  readonly name: string;
  /** The name of its language. */
  readonly language: string;
  readonly discovery: Discovery;
  /** For a framework whose tests msdmd can read and cannot run: the message that says so. */
  readonly whyUnserved?: string;
}
