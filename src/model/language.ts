// Which files are source, and how each writes a line comment.
export type Language = "javascript" | "python" | "other";
export type Marker = "#" | "//" | "--";

const JAVASCRIPT = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];

const EXTENSIONS: [Marker, string[]][] = [
  ["#", ["py", "rb", "ex", "exs", "sh"]],
  ["//", [...JAVASCRIPT, "rs", "go", "java", "c", "cc", "cpp", "h", "hpp", "swift", "kt"]],
  ["--", ["sql", "lua", "hs"]],
];

const MARKERS = new Map(
  EXTENSIONS.flatMap(([marker, extensions]) => extensions.map((each) => [each, marker])),
);

export function extensionOf(file: string): string {
  const dot = file.lastIndexOf(".");
  return dot > file.lastIndexOf("/") ? file.slice(dot + 1).toLowerCase() : "";
}

export function markerOf(file: string): Marker | undefined {
  return MARKERS.get(extensionOf(file));
}

/** TypeScript counts as JavaScript: one outline and one runtime serve both. */
export function languageOf(file: string): Language {
  const extension = extensionOf(file);
  if (extension === "py") return "python";
  return JAVASCRIPT.includes(extension) ? "javascript" : "other";
}
