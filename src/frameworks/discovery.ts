// What the audit asks of a test framework, executing nothing.

/** `Rules` is a type of the framework's language, whose outline applies them. */
export interface Discovery<Rules = unknown, Settings = unknown> {
  /**
   * Asked of every file in its language. True where its runner would look for tests there.
   * False only where the project's settings rule the file out, which overrules every other sign.
   */
  claims?(file: string, settings: Settings | undefined): boolean | undefined;
  /** Files that serve its tests, and so need no contracts. */
  readonly supportFiles?: RegExp;
  readonly settings?: SettingsRules<Settings>;
  readonly rules: Rules;
}

export interface SettingsRules<Settings> {
  /** Matches the paths of the files that may hold them. */
  readonly files: RegExp;
  /** `texts` holds those files by path. */
  read(texts: Map<string, string>, paths: readonly string[]): Promise<FoundSettings<Settings>>;
}

export interface FoundSettings<Settings> {
  /** Undefined where the defaults hold. The value is JSON, and the same object for all files that share it. */
  of(file: string): Settings | undefined;
  /** Folders, from the root, that they add to where imports are looked for. */
  importRoots: string[];
  faults: { file: string; line: number; message: string }[];
}
