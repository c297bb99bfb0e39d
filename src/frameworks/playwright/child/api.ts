// The part of Playwright's documented API for reporters that msdmd uses.
export interface FullConfig {
  version: string;
  configFile?: string;
  updateSnapshots: string;
  grep: RegExp | RegExp[];
  grepInvert: RegExp | RegExp[] | null;
  projects: FullProject[];
}

export interface FullProject extends Pick<FullConfig, "grep" | "grepInvert"> {
  name: string;
  testDir: string;
  testMatch: FilePatterns;
  testIgnore: FilePatterns;
}

export type FilePatterns = string | RegExp | (string | RegExp)[];

export interface ReportedSuite {
  type: "root" | "project" | "file" | "describe";
  title: string;
  parent?: ReportedSuite;
  location?: { file: string };
  allTests(): TestCase[];
}

export interface TestCase {
  id: string;
  title: string;
  parent: ReportedSuite;
  location: { file: string; line: number };
  expectedStatus: TestStatus;
  retries: number;
  results: TestAttempt[];
}

export type TestStatus = "passed" | "failed" | "timedOut" | "skipped" | "interrupted";

export interface TestAttempt {
  status: TestStatus;
  retry: number;
  errors: TestError[];
  steps: TestStep[];
  attachments: { name: string }[];
  stdout: (string | Buffer)[];
  stderr: (string | Buffer)[];
}

export interface TestStep {
  category: string;
  title: string;
  error?: TestError;
  steps: TestStep[];
}

export interface TestError {
  message?: string;
  stack?: string;
  value?: string;
  cause?: TestError;
  location?: { file: string };
}
