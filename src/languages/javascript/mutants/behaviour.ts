// Reduces JavaScript or TypeScript to what it does, leaving out comments, types and layout.
export async function behaviourOf(file: string, text: string): Promise<string | undefined> {
  const { transform } = await import("esbuild");
  const loader = /\.[cm]?ts$/.test(file) ? "ts" : file.endsWith(".tsx") ? "tsx" : "jsx";
  return transform(text, { loader, minifyWhitespace: true, legalComments: "none", logLevel: "silent" }).then(
    ({ code }) => code,
    () => undefined,
  );
}
