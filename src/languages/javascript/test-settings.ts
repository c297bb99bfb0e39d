// The settings that tell JavaScript's test frameworks what to run or expect.
import { parse } from "jsonc-parser";

const WHOLE_FILE =
  /(?:^|\/)(?:(?:ava|jest|playwright(?:-ct)?|vite|vitest)\.(?:config|workspace|projects)(?:\.[\w-]+)+|(?:vitest|jest|tests?)[.-]setup(?:\.[\w-]+)+|setup-?(?:tests?|jest|vitest)\.\w+|\.(?:taprc|mocharc)(?:\.\w+)?|node\.config\.json|bunfig\.toml)$|(?:^|\/)tap-snapshots\//i;
const MANIFEST = /(?:^|\/)(?:package|deno|[jt]sconfig[^/]*)\.jsonc?$/;
/** The compiler judges a test of types, and these options decide how strictly. */
const STRICTNESS = /^(?:strict|noImplicit|noUnchecked|exactOptional|useUnknown)/;

export function testSettingsIn(file: string, text: string): string | undefined {
  if (WHOLE_FILE.test(file)) return text;
  const isCompilerPreset = file.endsWith(".json") && text.includes('"compilerOptions"');
  if (!MANIFEST.test(file) && !isCompilerPreset) return undefined;
  const json = Object(parse(text)) as Record<string, { test?: unknown } | undefined>;
  const { ava, jest, mocha, tap, test, scripts, tasks, extends: preset, compilerOptions } = json;
  const strictness = Object.entries(compilerOptions ?? {}).filter(([name]) => STRICTNESS.test(name));
  return JSON.stringify([ava, jest, mocha, tap, test, scripts?.test, tasks?.test, preset, strictness.sort()]);
}
