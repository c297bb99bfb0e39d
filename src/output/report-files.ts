// The files that `--report FORMAT=PATH` names. From the job's start, none holds an earlier job's verdict.
import { appendFileSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ignoreStateFolderOf } from "../evidence/state-folder.js";
import { didYouMean } from "../model/lists/nearest.js";
import { UsageError } from "../model/usage-error.js";
import { FORMATS, type Reported, render } from "./render.js";
import { refusalToReplace } from "./replaceable.js";
import { causeOf } from "../project/writing/replace-file.js";

interface ReportFile {
  format: string;
  path: string;
}

/** Refuses what cannot be written before any work is done, and leaves a failing report for a kill to leave behind. */
export async function claimReportFiles(requests: string[]): Promise<void> {
  const files = requests.map(readRequest);
  const formats = new Map<string, string>();
  for (const file of files) {
    if (file instanceof UsageError) throw file;
    if ((formats.get(file.path) ?? file.format) !== file.format && !isStream(file.path))
      throw new UsageError(`--report names ${file.path} for two formats; give each a file of its own`);
    formats.set(file.path, file.format);
  }
  const error = "this job has not finished: it is still running, or it was killed";
  const replaceable = usable(requests).filter(({ path }) => !isStream(path));
  await writeAll(replaceable, { error }, undefined);
}

export function writeReportFiles(requests: string[], report: Reported, root?: string): Promise<void> {
  return writeAll(usable(requests), report, root);
}

/** For a command line that could not be read: the reports that it names must still not keep an old verdict. */
export async function failReportFiles(argv: string[], error: string): Promise<void> {
  const requests = argv.flatMap((word, at) =>
    word === "--report" ? (argv[at + 1] ?? []) : (/^--report=(.*)/s.exec(word)?.[1] ?? []),
  );
  await writeReportFiles(requests, { error }).catch(() => {});
}

function readRequest(request: string): ReportFile | UsageError {
  const [, format = "", path = ""] = /^([^=]*)=(.*)$/s.exec(request) ?? [];
  if (!format || !path)
    return new UsageError(`--report needs FORMAT=PATH, as in junit=report.xml, not "${request}"`);
  if (!FORMATS.includes(format)) {
    const hint = didYouMean(format, FORMATS) || `; the formats are ${FORMATS.join(", ")}`;
    return new UsageError(`--report has no format "${format}"${hint}`);
  }
  if (path === "-" || path === "/dev/stdout")
    return new UsageError(`--report writes files; for stdout, use --format ${format}`);
  return { format, path: resolve(path) };
}

function usable(requests: string[]): ReportFile[] {
  return [...new Set(requests)].map(readRequest).filter((file): file is ReportFile => "format" in file);
}

/** One file's trouble does not cost the others theirs. */
async function writeAll(files: ReportFile[], report: Reported, root: string | undefined): Promise<void> {
  let failure: UsageError | undefined;
  for (const { format, path } of files) {
    const text = await render(format, report, root);
    const cause = write({ format, path }, text);
    if (cause) failure ??= new UsageError(`cannot write the ${format} report to ${path}: ${cause}`);
  }
  if (failure) throw failure;
}

/** Returns why it could not. */
function write({ format, path }: ReportFile, text: string): string | undefined {
  try {
    const refusal = isStream(path) ? undefined : refusalToReplace(path, format);
    if (refusal) return refusal;
    mkdirSync(dirname(path), { recursive: true });
    // In place and not by renaming a draft: on a full disk, half a report is better than yesterday's.
    (isStream(path) ? appendFileSync : writeFileSync)(path, text);
    ignoreStateFolderOf(path);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

/** What takes one report, added to whatever it holds: a pipe, a device, or the summary that a step's commands share. */
function isStream(path: string): boolean {
  if (path === process.env["GITHUB_STEP_SUMMARY"] || /^\/dev\/(stderr|fd\/)/.test(path)) return true;
  try {
    const stats = statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    return false;
  }
}
