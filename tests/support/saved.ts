// The ways in which editors and systems save a text, whatever it holds.
import { execFileSync } from "node:child_process";

/** Python's codecs stand in for the user's editor, so that the product's own tables are not their own witness. */
export function encoded(text: string, codec: string) {
  const script = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read().decode().encode(sys.argv[1]))";
  return execFileSync("python3", ["-I", "-S", "-c", script, codec], { input: text });
}

export type Form = (text: string) => string | Buffer;

/** Forms that Node and Python load as they load the clean file. */
export const LOADABLE: Record<string, Form> = {
  clean: (text) => text,
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  cr: (text) => text.replaceAll("\n", "\r"),
  crlf_converted_twice: (text) => text.replaceAll("\n", "\r\r\n"),
  mixed_line_ends: (text) => text.replace(/\n(.*\n)/g, "\r\n$1"),
  no_final_newline: (text) => text.trimEnd(),
  trailing_spaces: (text) => `${text.replaceAll("\n", " \t\n")}\n\n`,
  bom: (text) => `\uFEFF${text}`,
  bom_crlf: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
};

export const ENCODED: Record<string, Form> = {
  utf16le: (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  windows_1252: (text) => encoded(text, "cp1252"),
  bom_twice: (text) => `\uFEFF\uFEFF${text}`,
};
