// === CHECKS ===
// id: check_legacy_text_is_never_guessed
//   proves: legacy_text_is_never_guessed
//   call: self::short legacy text is windows-1252, and flawed beside lines of UTF-8
//   mutates: none
//   cleanup: none
//
// id: check_edit_keeps_other_bytes
//   proves: edit_keeps_other_bytes
//   call: self::every range is replaced in the file's own form
//   mutates: none
//   cleanup: none
//
// id: check_edit_keeps_mixed_files
//   proves: edit_keeps_other_bytes
//   call: self::a file of mixed encodings and line ends keeps its other bytes
//   mutates: none
//   cleanup: none
//
// id: check_edit_refuses_what_does_not_fit
//   proves: edit_keeps_other_bytes
//   call: self::a replacement that the encoding cannot hold is refused
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { decode } from "../../../src/project/decode.js";
import { replaceRanges } from "../../../src/project/encode.js";

const raw = (text: string) => Buffer.from(text, "latin1");
const utf8 = (text: string) => Buffer.from(text).toString("latin1");

t.test("short legacy text is windows-1252, and flawed beside lines of UTF-8", async (t) => {
  const table = {
    "\xE9": "é",
    "\xA35 \xB5s": "£5 µs",
    "\x93c\x9Cur\x94 \x80": "“cœur” €",
    "\x81\x8D": "\u0081\u008D",
    "\x84Spa\xDF\x93": "„Spaß“",
  };
  t.strictSame(
    Object.keys(table).map((bytes) => decode(raw(bytes)).flaw ?? decode(raw(bytes)).text),
    Object.values(table),
  );
  t.match(decode(raw(`${utf8("ü")}\r\n\r\n\xFC`)).flaw, /first on line 3$/);
  t.match(decode(raw(`${utf8("\uFEFF")}\xFC`)).flaw, /first on line 1$/);
});

t.test("every range is replaced in the file's own form", async (t) => {
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  const forms: Record<string, (text: string) => Buffer> = {
    clean: (text) => Buffer.from(text),
    cr: (text) => Buffer.from(text.replaceAll("\n", "\r")),
    bom_crlf: (text) => Buffer.from(`\uFEFF${crlf(text)}`),
    bom_twice: (text) => Buffer.from(`\uFEFF\uFEFF${text}`),
    latin1: (text) => raw(crlf(text)),
    utf16le: (text) => Buffer.from(`\uFEFF${crlf(text)}`, "utf16le"),
    utf16be: (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    shift_jis: (text) =>
      raw(text.replaceAll("é", "\x95\x5C").replaceAll("ü", "\x8D\x87").replace("xxxx", "sjis")),
  };
  const head = "# coding: xxxx\n";
  const text = `${head}aé\n\nüb`;
  for (const [name, save] of Object.entries(forms)) {
    const replacement = name === "shift_jis" ? "合\n表" : "ü\né";
    const wrong = [];
    for (let start = head.length; start <= text.length; start++) {
      for (let end = start; end <= text.length; end++) {
        const edited = replaceRanges(save(text), [{ start, end, replacement }]);
        if (!edited?.equals(save(`${text.slice(0, start)}ü\né${text.slice(end)}`))) wrong.push([start, end]);
      }
    }
    t.strictSame(wrong, [], name);
  }
});

t.test("a file of mixed encodings and line ends keeps its other bytes", async (t) => {
  const edited = replaceRanges(raw(`\x81 a\r\n${utf8("é")} b\nc`), [
    { start: 7, end: 8, replacement: "ü\n" },
    { start: 2, end: 3, replacement: "ü\n" },
  ]);
  t.equal(edited?.toString("latin1"), `\x81 \xFC\r\n\r\n${utf8("é")} \xFC\n\nc`);
});

t.test("a replacement that the encoding cannot hold is refused", async (t) => {
  t.equal(replaceRanges(raw("\xE9 a"), [{ start: 2, end: 3, replacement: "合" }]), undefined);
  const japanese = raw("# coding: cp932\n\x95\x5C");
  t.equal(replaceRanges(japanese, [{ start: 16, end: 16, replacement: "¥" }]), undefined);
});
