// The inputs that belong to a machine and not to the repository: runtimes, installed packages and variables.
import { LANGUAGES, type Language, languageOf } from "../../languages/index.js";
import type { Config } from "../../model/config.js";
import type { Environment } from "../../model/environment.js";
import type { Observed } from "../../model/outcome.js";
import { hashOfValue } from "../hash.js";
import { type InputGroup, type InputKey, splitKey } from "../receipts/receipt.js";
import { type KeyedHash, readOrMakeKey } from "./key.js";
import { type PackagesState, stateOfPackages } from "./packages.js";
import { lastingVariables, valueOfVariable } from "./variables.js";

// === CONTRACTS ===
// id: changed_variable_runs_the_check_again
//   given: a passed check, and an environment variable that then gets another value, whoever read it
//   then: run --changed runs it again, status still counts it, and the receipt holds neither value
//   class: evidence
//
// id: changed_package_runs_the_check_again
//   given: a passed check, and an installed package that is then upgraded or edited
//   then: run --changed runs it again, and status still counts it
//   class: evidence
// === END CONTRACTS ===

/** It equals no digest, so the check runs again. */
const UNSETTLED = "changed during the run";

/** What one result needs of the machine. */
export interface MachineUse {
  /** The files of its checks. */
  files: string[];
  observed: Pick<Observed, "everything" | "searched">;
  /** The volatile variables that its code names. */
  variables: string[];
  /** Absent for the one that a check would get here and now. */
  environment?: Environment | undefined;
}

export function isMachineGroup(group: InputGroup): boolean {
  for (const key in group) return /^(?:runtime|packages|variables?):/.test(key);
  return false;
}

/** Each thing is looked at once, when it is first needed. */
export class Machine {
  readonly #values = new Map<string | InputGroup, unknown>();

  /** `paths` gives the files of the whole repository, from the root. */
  constructor(
    readonly root: string,
    readonly config: Config,
    readonly paths: () => string[],
  ) {}

  get hash(): KeyedHash {
    return this.#once("key", () => readOrMakeKey(this.root));
  }

  /** Packages that changed after `startedAt` may have changed under the check. */
  groupsFor({ files, observed, variables, environment }: MachineUse, startedAt = Infinity): InputGroup[] {
    const own = new Set(files.map(languageOf));
    // A subprocess may be of any of the repository's languages.
    const others = observed.everything
      ? this.#once("languages", () => new Set(this.paths().map(languageOf)))
      : [];
    const languages = LANGUAGES.filter((each) => each.host && [...own, ...others].includes(each));
    const entries = languages.flatMap((language) => {
      const name = language.host!.runtimeName;
      const [ranOn, version] = environment?.runtime.split(" ") ?? [];
      const searched = own.has(language) && observed.searched?.length ? observed.searched : undefined;
      return [
        [`runtime:${name}`, ranOn === name ? version : this.#versionOf(language)],
        [`packages:${name}`, this.#packagesOf(language, searched, startedAt)],
      ];
    });
    return [
      Object.fromEntries(entries) as InputGroup,
      this.#once("variables", () => ({ "variables:": "all", ...this.#groupOf(lastingVariables()) })),
      this.#groupOf(variables),
    ].filter(isMachineGroup);
  }

  /** How this machine differs from the one on which a result with these groups of inputs was recorded. */
  differenceFrom(groups: InputGroup[]): string | undefined {
    if (!groups.some((group) => "variables:" in group)) return "an older msdmd recorded it";
    for (const group of groups.filter(isMachineGroup)) {
      const difference = this.#once(group, () => this.#differenceIn(group));
      if (difference !== undefined) return difference;
    }
    return undefined;
  }

  /** Whether a check in this file would run in that environment here, whatever its name. */
  offers({ runtime, platform }: Environment, file: string): boolean {
    const language = languageOf(file);
    const here = language?.host && `${language.host.runtimeName} ${this.#versionOf(language)}`;
    return runtime === here && platform === process.platform;
  }

  /** Absolute: the folders of installed packages that checks in these files would use. */
  packageFolders(files: string[]): string[] {
    return [...new Set(files.map(languageOf))].flatMap((language) => [...this.#installedIn(language).keys()]);
  }

  #differenceIn(group: InputGroup): string | undefined {
    for (const [key, recorded] of Object.entries(group)) {
      const [kind, name] = splitKey(key);
      const language = LANGUAGES.find(({ host }) => host?.runtimeName === name);
      if (kind === "runtime" && this.#versionOf(language) !== recorded)
        return `it ran on ${name} ${recorded}, and this machine has ${this.#versionOf(language)}`;
      if (kind === "packages" && this.#packagesOf(language) !== recorded)
        return `the installed ${name} packages are not those that it ran with`;
      if (kind === "variable" && this.#hashOfVariable(name) !== recorded)
        return `the variable ${name} changed`;
    }
    const added =
      "variables:" in group ? lastingVariables().find((name) => !(`variable:${name}` in group)) : undefined;
    return added && `the variable ${added} was set`;
  }

  #groupOf(variables: string[]): InputGroup {
    return Object.fromEntries(
      variables.map((name): [InputKey, string] => [`variable:${name}`, this.#hashOfVariable(name)]),
    );
  }

  #hashOfVariable(name: string): string {
    return this.hash([name, valueOfVariable(name)]);
  }

  #versionOf(language: Language | undefined): string {
    return this.#once(`version ${language?.name}`, () => {
      return /\d+\.\d+/.exec(language?.host?.version(this.root, this.config) ?? "")?.[0] ?? "none";
    });
  }

  #packagesOf(language: Language | undefined, searched?: string[], startedAt = Infinity): string {
    const states = [...this.#installedIn(language, searched)].map(([folder, records]) =>
      this.#once(`packages ${folder}`, (): PackagesState => stateOfPackages(folder, records)),
    );
    // A time in the future is a wrong clock's, and would keep the packages unsettled for ever.
    if (states.some(({ changedAt }) => changedAt > startedAt && changedAt < Date.now())) return UNSETTLED;
    return hashOfValue([...new Set(states.flatMap(({ digest }) => digest ?? []))].sort());
  }

  /** The installers' records, by each of the searched folders that holds packages and is not inside another. */
  #installedIn(language: Language | undefined, searched?: string[]): Map<string, string[]> {
    const rules = language?.inputs?.packages;
    return this.#once(`installed ${language?.name} ${searched?.join("\0")}`, () => {
      const folders =
        searched ?? rules?.searchedFolders({ root: this.root, paths: this.paths() }, this.config) ?? [];
      const all = folders.flatMap((folder) => {
        const records = rules?.installRecords(folder);
        return records ? [[folder, records] as const] : [];
      });
      return new Map(all.filter(([folder]) => !all.some(([other]) => folder.startsWith(`${other}/`))));
    });
  }

  #once<Value>(subject: string | InputGroup, find: () => Value): Value {
    if (!this.#values.has(subject)) this.#values.set(subject, find());
    return this.#values.get(subject) as Value;
  }
}
