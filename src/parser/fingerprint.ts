// Sums up a stretch of code, so that a test can be recognised after it is retitled, moved or reformatted.
const [SPACE, DOUBLE_QUOTE, SINGLE_QUOTE, COMMA, SEMICOLON] = [0x20, 0x22, 0x27, 0x2c, 0x3b];

/** What a formatter changes is left out: white space, the kind of quotes, commas and semicolons. */
export function fingerprintOf(text: string, start: number, end: number): string {
  let [first, second] = [0x811c9dc5, 0];
  for (let at = start; at < end; at++) {
    let code = text.charCodeAt(at);
    if (code <= SPACE || code === COMMA || code === SEMICOLON) continue;
    if (code === SINGLE_QUOTE) code = DOUBLE_QUOTE;
    first = Math.imul(first ^ code, 0x01000193);
    second = (Math.imul(second, 0x9e3779b1) + code) | 0;
  }
  return (first >>> 0).toString(36) + (second >>> 0).toString(36);
}
