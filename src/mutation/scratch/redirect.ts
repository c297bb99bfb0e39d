// Turns every way into the repository into the same way into a scratch copy: paths, variables and links.
import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, resolve } from "node:path";
import { isUnder } from "../../model/paths/folders.js";
import type { CopyLayout } from "./layout.js";

export class Redirect {
  readonly #paths: RegExp;

  /** The copy holds the repository at its own absolute path below `home`, so that `..` leads to the same names. */
  constructor(
    readonly layout: CopyLayout,
    readonly home: string,
  ) {
    const spellings = [layout.top, encodeURI(layout.top)].map((top) =>
      top.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"),
    );
    // The host of a URL is no path, though it follows a slash.
    this.#paths = new RegExp(
      String.raw`(?<![\w.~-]|:/)(?:(?:${spellings.join("|")})(?![\w.-])|~?(?:/[\p{L}\w.@+-]+)+)`,
      "gu",
    );
  }

  /** Any path that does not lead into the repository is left alone. */
  path(path: string): string {
    const inner = this.layout.inRepository(path.replace(/^~(?=\/)/, homedir));
    return inner === undefined ? path : this.home + inner;
  }

  /** Redirects each path in a text, such as a list of folders or the URL of a database. */
  text(text: string): string {
    const { top } = this.layout;
    return text.replace(this.#paths, (path) =>
      path !== top && path === encodeURI(top) ? encodeURI(this.home + top) : this.path(path),
    );
  }

  /** The variables that have to differ in the copy. */
  variables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const redirected = Object.entries(env).map(([name, value = ""]) => {
      const whole = this.path(value);
      return [name, whole === value || value.includes(":") ? this.text(value) : whole] as const;
    });
    return Object.fromEntries(redirected.filter(([name, value]) => value !== env[name]));
  }

  /** What the copy of this link says. A relative link within the repository reads as it does in the project. */
  link(path: string): string {
    const text = readlinkSync(path);
    const target = resolve(dirname(path), text);
    if (!isAbsolute(text) && isUnder(target, this.layout.top)) return text;
    const real = existsSync(target) ? realpathSync(target) : target;
    if (real !== "/" && isUnder(this.layout.top, real)) return this.home + real;
    const inCopy = this.path(target);
    return inCopy === target && (isAbsolute(text) || !existsSync(target)) ? text : inCopy;
  }
}
