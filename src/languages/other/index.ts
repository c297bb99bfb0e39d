// The languages whose blocks msdmd reads, and whose tests it can neither find nor run.
import type { Language, Marker } from "../language.js";
import { CPP, JAVA, KOTLIN, RUST, SWIFT } from "./compiled.js";
import type { Syntax } from "./lexer.js";
import { readerOf } from "./read.js";
import { ELIXIR, HASKELL, LUA, RUBY, SHELL, SQL } from "./scripted.js";

const LANGUAGES: [extensions: string[], Marker, Syntax][] = [
  [["rb"], "#", RUBY],
  [["ex", "exs"], "#", ELIXIR],
  [["sh"], "#", SHELL],
  [["rs"], "//", RUST],
  [["java"], "//", JAVA],
  [["c", "cc", "cpp", "h", "hpp"], "//", CPP],
  [["swift"], "//", SWIFT],
  [["kt"], "//", KOTLIN],
  [["sql"], "--", SQL],
  [["lua"], "--", LUA],
  [["hs"], "--", HASKELL],
];

export const others: Language[] = LANGUAGES.map(([extensions, marker, syntax]) => ({
  name: "other",
  extensions,
  marker,
  reading: { reader: readerOf(syntax, marker) },
}));
