// "The result of step N": how a trace names a value that the system makes up anew in every run.
import type { Path } from "./data.js";
import { NUDGES, type Nudge } from "./nudges.js";

/** How an argument differs from the made-up value: by a near miss, or by the text before and after it. */
export type Edit = Nudge | readonly [before: string, after: string];

export class Reference {
  /** Counted from 0. */
  readonly step: number;
  readonly path: Path;
  readonly edit: Edit | undefined;

  constructor(step: number, path: Path, edit?: Edit) {
    this.step = step;
    this.path = path;
    this.edit = edit;
  }

  applyEdit(value: unknown): unknown {
    if (this.edit === undefined) return value;
    return typeof this.edit === "string" ? NUDGES[this.edit].apply(value) : this.edit.join(String(value));
  }

  /** As JavaScript, in which `result1` holds what the first step returned. */
  source(): string {
    const keys = this.path.map((key) =>
      /^[a-z_$][\w$]*$/i.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`,
    );
    const value = `result${this.step + 1}${keys.join("")}`;
    if (this.edit === undefined) return value;
    if (typeof this.edit === "string") return value + NUDGES[this.edit].source;
    const [before, after] = this.edit.map((text) => text && JSON.stringify(text));
    return [before, value, after].filter(Boolean).join(" + ");
  }
}
