// A runner that projects install from npm, as its framework's folder describes it.
export interface RunnerPackage {
  /** Of the package, its command and its framework. */
  name: string;
  /** The supported major versions. */
  oldest: number;
  newest: number;
  /** Matches the names of its configuration files. */
  configuration: RegExp;
  /** The key of package.json that can hold its configuration. */
  manifestKey?: string;
}
