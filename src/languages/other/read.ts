// Reads a language whose tests msdmd cannot find: its strings and comments, and what looks like a definition.
import type { Outline } from "../../model/source.js";
import { classifyLines, type Line } from "../../parser/lines.js";
import { lineFinder } from "../../parser/regions.js";
import type { Marker } from "../language.js";
import type { Reader } from "../reading.js";
import { lex, type Syntax } from "./lexer.js";

const DEFINITION =
  /\b(?:func|fn|fun|function|def|defp|void|int|bool|procedure)\s+(\w+)|^(\w+)\s*(?:\(\)|::)/i;

export function readerOf(syntax: Syntax, marker: Marker): Reader {
  return (text) => {
    const { regions, unclosed } = lex(text, syntax);
    // The lexer may have paired the wrong quotes, which matters only if it has hidden a fence.
    const isInDoubt =
      unclosed !== undefined &&
      regions.some(
        ({ kind, start, end }) => kind === "string" && /\n.*=== [A-Z]/.test(text.slice(start, end)),
      );
    return {
      regions: () => regions,
      outline: () => outlineOf(classifyLines(text, marker, regions)),
      fault: isInDoubt
        ? { line: lineFinder(text)(unclosed), message: "a string is never closed" }
        : undefined,
    };
  };
}

function outlineOf(lines: Line[]): Outline {
  const callables = lines.flatMap(({ kind, text }, at) => {
    const match = kind === "code" ? DEFINITION.exec(text) : null;
    return match ? { name: match[1] ?? match[2]!, line: at + 1, executable: false } : [];
  });
  return { callables, registrations: [], suites: [] };
}
