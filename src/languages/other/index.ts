// The languages whose blocks msdmd reads, and whose tests it can neither find nor run.
import type { Language, Marker } from "../language.js";

const EXTENSIONS: [Marker, string[]][] = [
  ["#", ["rb", "ex", "exs", "sh"]],
  ["//", ["rs", "go", "java", "c", "cc", "cpp", "h", "hpp", "swift", "kt"]],
  ["--", ["sql", "lua", "hs"]],
];

export const others: Language[] = EXTENSIONS.map(([marker, extensions]) => ({
  name: "other",
  extensions,
  marker,
  reading: {},
}));
