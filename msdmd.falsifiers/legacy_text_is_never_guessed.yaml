- why: a file with lines in two encodings is read in one, in silence
  edits:
    - file: src/project/decode.ts
      find: "!isAscii(line) && isUtf8(line)"
      replace: "!isAscii(line) && isAscii(line)"
- why: legacy text is read in a neighbouring encoding
  edits:
    - file: src/project/decode.ts
      find: stated ?? "windows-1252"
      replace: stated ?? "windows-1250"
