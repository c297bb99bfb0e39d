- why: the whole text is encoded again, which drops the byte-order mark
  edits:
    - file: src/project/encode.ts
      find: Buffer.concat([bytes.subarray(0, first.length), middle, bytes.subarray(last.length)])
      replace: encode(text.slice(0, from) + written + text.slice(to), encoding)
- why: a CRLF counts as two line ends, so the edit lands early in a file saved on Windows
  edits:
    - file: src/project/encode.ts
      find: 'text[at + 1] === "\n" ? 2 : 1'
      replace: 'text[at + 1] === "\n" ? 1 : 1'
