// All that msdmd needs to know of a language. Each part has a file beside this one, and serves one layer.
import type { HostRules } from "./host.js";
import type { InputRules } from "./inputs.js";
import type { ModelRules } from "./models.js";
import type { MutatingRules } from "./mutating.js";
import type { ReadingRules } from "./reading.js";
import type { SetupRules } from "./setup.js";

export type Marker = "#" | "//" | "--";

/** The audit loads every language at start-up, so a part imports anything large only when it is called. */
export interface Language {
  readonly name: string;
  /** In lower case, without the dot. */
  readonly extensions: readonly string[];
  /** What starts a line comment. */
  readonly marker: Marker;
  readonly reading: ReadingRules;
  readonly host?: HostRules;
  readonly inputs?: InputRules;
  readonly mutating?: MutatingRules;
  readonly models?: ModelRules;
  readonly setup?: SetupRules;
}
