// Reaches a test file's functions, whether or not it exports them.

/** Appended to the test file, where its top-level names are in scope. */
export function exposure(bindings: string[]): string {
  const members = bindings.map((binding) => `${JSON.stringify(binding)}: ${binding}`);
  return `\n;globalThis[Symbol.for("msdmd.harness")]?.expose({ ${members.join(", ")} });\n`;
}
