// Lists the files that an import could mean.
export const TRANSPILED = /\.(?:[cm]?ts|[jt]sx)$/;

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".json"];

/** `./cart.js` means `./cart.ts` first, so that an old build beside the source is never what gets tested. */
export function candidatesFor(base: string): string[] {
  if (/\.(?:[cm]?ts|tsx|json)$/.test(base)) return [base];
  if (/\.[cm]?jsx?$/.test(base)) return [...sourcesOf(base), base];
  return [
    base,
    ...EXTENSIONS.map((each) => base + each),
    ...EXTENSIONS.map((each) => `${base}/index${each}`),
  ];
}

/** The TypeScript files from which `tsc` would build this one. */
export function sourcesOf(built: string): string[] {
  if (built.endsWith(".js")) return [built.replace(/js$/, "ts"), built.replace(/js$/, "tsx")];
  return /\.(?:[cm]js|jsx)$/.test(built) ? [built.replace(/js(x?)$/, "ts$1")] : [];
}

export function isRelative(specifier: string): boolean {
  return /^(?:\.\.?(?:\/|$)|\/)/.test(specifier);
}
