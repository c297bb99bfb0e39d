- why: a UTF-8 line in a mixed file is read as windows-1252
  edits:
    - file: src/project/decode.ts
      find: "!isAscii(saved) && isUtf8(saved)"
      replace: isAscii(saved) && isUtf8(saved)
- why: the other lines are read in a neighbouring encoding
  edits:
    - file: src/project/decode.ts
      find: new TextDecoder("windows-1252")
      replace: new TextDecoder("windows-1250")
