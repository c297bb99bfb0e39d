// Finds secrets in a text: whole or in part, and in the encodings that tests print them in.

/** A part of a secret is found from this length on. A shorter secret is found only whole, as a word of its own. */
const SHORTEST_PART = 8;
const SHORTEST_ENCODED = 5;
const ELLIPSIS = /\.\.\.|…/;
const BASE64 = /[\w+/=-]/;

export interface SecretSpan {
  from: number;
  to: number;
  name: string;
}

interface Spelling {
  text: string;
  name: string;
  encoding?: "base64" | "hex";
}

/** `secrets` has the name of each, by its value. Spans may overlap. */
export function secretFinder(secrets: Map<string, string>): (text: string) => SecretSpan[] {
  const spellings = [...secrets].flatMap(([secret, name]) => spellingsOf(secret, name));
  const short = spellings.filter(
    ({ text, encoding }) => text.length < SHORTEST_PART && (!encoding || text.length >= SHORTEST_ENCODED),
  );
  const byPart = new Map<string, { spelling: Spelling; offset: number }[]>();
  for (const spelling of spellings)
    for (let offset = 0; offset + SHORTEST_PART <= spelling.text.length; offset++) {
      const part = spelling.text.slice(offset, offset + SHORTEST_PART);
      (byPart.get(part) ?? byPart.set(part, []).get(part)!).push({ spelling, offset });
    }

  return (text) => {
    const spans = short.flatMap((spelling) => wholeMatches(text, spelling));
    for (let from = 0; byPart.size > 0 && from + SHORTEST_PART <= text.length; from++)
      for (const { spelling, offset } of byPart.get(text.slice(from, from + SHORTEST_PART)) ?? []) {
        // The same match was found one character earlier.
        if (offset > 0 && text[from - 1] === spelling.text[offset - 1]) continue;
        let to = from + SHORTEST_PART;
        while (to < text.length && text[to] === spelling.text[offset + to - from]) to++;
        const span = { from, to, name: spelling.name };
        if (isTelling(text, span, spelling, offset))
          spans.push(spelling.encoding === "base64" ? wholeRun(text, span) : span);
      }
    return spans;
  };
}

/** As printed, quoted by JavaScript, Python or HTML, put in a URL or a header, or dumped as bytes. */
function spellingsOf(secret: string, name: string): Spelling[] {
  const quoted = JSON.stringify(secret).slice(1, -1);
  const unquoted = quoted.replaceAll('\\"', '"');
  const bytes = Buffer.from(secret);
  const inUrl = encodeURIComponent(bytes.toString());
  const strictly = inUrl.replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const texts = [
    secret,
    quoted,
    unquoted,
    unquoted.replaceAll("'", "\\'"),
    secret.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;"),
    ...[inUrl, strictly].flatMap((each) => [each, each.replaceAll("%20", "+"), each.replaceAll("%2F", "/")]),
  ];
  // Inside a longer text, as in `user:SECRET`, a secret starts at any of three places in base64's groups of bytes.
  const base64 = [0, 1, 2].flatMap((skipped) => {
    const whole = bytes.subarray(skipped);
    const text = whole.toString("base64").slice(0, Math.floor((whole.length * 4) / 3));
    return [text, text.replaceAll("+", "-").replaceAll("/", "_")];
  });
  const hex = bytes.toString("hex");
  return [
    ...[...new Set(texts)].map((text) => ({ text, name })),
    ...[...new Set(base64)].map((text): Spelling => ({ text, name, encoding: "base64" })),
    ...[hex, hex.replace(/..(?!$)/g, "$& ")].map((text): Spelling => ({ text, name, encoding: "hex" })),
  ];
}

/** A secret may hold ordinary words, as `django-insecure-development` does, which other text has by chance. */
function isTelling(text: string, { from, to }: SecretSpan, spelling: Spelling, offset: number): boolean {
  const part = text.slice(from, to);
  if (part.length >= (spelling.text.length * 2) / 3) return true;
  if (spelling.encoding === "hex") return part.replaceAll(" ", "").length >= 2 * SHORTEST_PART;
  if (new Set(part).size < 4) return false;
  const isShortened =
    ELLIPSIS.test(text.slice(Math.max(0, from - 3), from)) || ELLIPSIS.test(text.slice(to, to + 3));
  if (isShortened || spelling.encoding) return true;
  // The part is judged by the whole of each run of letters and digits that it has four characters of.
  return [...spelling.text.matchAll(/%[\dA-F]{2}|[\p{L}\d]+/gu)].some(
    ({ 0: run, index }) =>
      Math.min(index + run.length, offset + part.length) - Math.max(index, offset) >= 4 && !isWord(run),
  );
}

function isWord(run: string): boolean {
  return /^(?:\d{1,5}|(?:[A-Z]?[a-z]{2,14}|[A-Z]{2,14})\d{0,4})$/.test(run) && !/[^aeiouy\d]{6}/i.test(run);
}

function wholeMatches(text: string, { text: word, name, encoding }: Spelling): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (let from = -1; (from = text.indexOf(word, from + 1)) >= 0;) {
    const to = from + word.length;
    // An escape such as \n or %3A ends in a letter, and is still no part of the word.
    const before = text.slice(Math.max(0, from - 3), from).replace(/(?:\\[nrt]|%[\dA-F]{2})$/, " ");
    if (encoding) spans.push(wholeRun(text, { from, to, name }));
    else if (!/[\p{L}\d]$/u.test(before) && !/^[\p{L}\d]/u.test(text.slice(to, to + 1)))
      spans.push({ from, to, name });
  }
  return spans;
}

/** The characters beside a match in base64 hold the secret's first and last bits. */
function wholeRun(text: string, { from, to, name }: SecretSpan): SecretSpan {
  const [lowest, highest] = [Math.max(0, from - 4), Math.min(text.length, to + 4)];
  while (from > lowest && BASE64.test(text[from - 1]!)) from--;
  while (to < highest && BASE64.test(text[to]!)) to++;
  return { from, to, name };
}
