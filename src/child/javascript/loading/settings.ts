// What msdmd asks of a process's module loading, beyond what Node and the loader do by themselves.
export const LOADING_VARIABLE = "MSDMD_LOADING";

export interface LoadingSettings {
  /** The test file, where the process has another main script. */
  entry?: string | undefined;
  /** The functions of `entry` that the harness must reach, whether or not they are exported. */
  functions: string[];
  /** Whether `entry` is loaded with `import`. */
  isImported: boolean;
  /** The project names no loader, so msdmd has brought tsx, and runs sources in place of any build. */
  standsInForBuild: boolean;
  /** The test files that are ES modules in a package that does not say so. */
  undeclaredModules: string[];
}
