// Turns every way into the repository into the same way into a scratch copy: paths, variables and links.
import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, resolve } from "node:path";
import { isUnder } from "../../model/paths/folders.js";
import { regexLiteral } from "../../model/regex-literal.js";
import type { CopyLayout } from "./layout.js";

/** As shells and the readers of .env files spell it. */
const HOME = String.raw`~|\$HOME|\$\{HOME\}`;
const FROM_HOME = new RegExp(`^(?:${HOME})(?=/)`);

export class Redirect {
  readonly #paths: RegExp;

  /** The copy holds the repository at its own absolute path below `home`, so that `..` leads to the same names. */
  constructor(
    readonly layout: CopyLayout,
    readonly home: string,
  ) {
    const spellings = [layout.top, encodeURI(layout.top)].map(regexLiteral);
    // The host of a URL is no path, though it follows a slash.
    this.#paths = new RegExp(
      String.raw`(?<![\w.~-]|:/)(?:(?:${spellings.join("|")})(?![\w.-])|(?:${HOME})?(?:/[\p{L}\w.@+-]+)+)`,
      "gu",
    );
  }

  /** Any path that does not lead into the repository is left alone. */
  path(path: string): string {
    const inner = this.layout.inRepository(path.replace(FROM_HOME, homedir));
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
      // A value is one path, perhaps with spaces in it, only if no path could be found within it.
      const text = this.text(value);
      return [name, text === value ? this.path(value) : text] as const;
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
