// The parts of vitest's public Node interface that msdmd uses, as versions 3 to 5 have them in common.
export interface GraphModule {
  file: string | null;
  importedModules: Set<GraphModule>;
}

export interface ViteEnvironment {
  moduleGraph: { fileToModulesMap: Map<string, Set<GraphModule>> };
  pluginContainer: {
    transform(code: string, id: string, ...rest: unknown[]): Promise<{ code: string }>;
    resolveId(specifier: string, importer?: string, ...rest: unknown[]): Promise<unknown>;
  };
}

export interface VitestProject {
  name: string;
  /** Vite 5 has no `environments`, and is itself the one environment. */
  vite: ViteEnvironment & {
    environments?: Record<string, ViteEnvironment>;
    config: {
      configFile?: string;
      configFileDependencies: string[];
      mode: string;
      server: { fs: { allow: string[] } };
    };
  };
  config: {
    root: string;
    /** The names given to `--project`. */
    project?: string[];
    runner?: string;
    pool: string;
    isolate?: boolean;
    poolOptions?: object;
    globalSetup?: string[];
    browser?: { enabled?: boolean };
    experimental?: object;
    typecheck?: { enabled?: boolean; checker?: string; tsconfig?: string };
  };
  matchesTestGlob(file: string): boolean;
  createSpecification(file: string): Specification;
}

export interface Specification {
  project: VitestProject;
  moduleId: string;
  pool: string;
}

export interface TestModule {
  moduleId: string;
  project: VitestProject;
  ok(): boolean;
  errors(): Error[];
}

export interface UnhandledError {
  cause?: unknown;
  VITEST_TEST_PATH?: string;
}

export interface Vitest extends Pick<VitestProject, "vite" | "config"> {
  mode?: string;
  projects: VitestProject[];
  getRootProject(): VitestProject;
  invalidateFile(file: string): void;
  start(filters?: string[]): Promise<unknown>;
  globTestSpecifications(filters: string[]): Promise<Specification[]>;
  runTestSpecifications(specifications: Specification[]): Promise<unknown>;
  state: { getUnhandledErrors(): UnhandledError[] };
  close(): Promise<void>;
}

export function environmentsOf({ projects, vite: root }: Vitest): ViteEnvironment[] {
  const servers = new Set([root, ...projects.map(({ vite }) => vite)]);
  return [...new Set([...servers].flatMap((vite) => Object.values(vite.environments ?? { vite })))];
}
