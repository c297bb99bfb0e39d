// Keeps the values of secret-looking environment variables out of whatever is stored or shown.

// === CONTRACTS ===
// id: secrets_never_kept
//   given: a failing check that prints, and compares, the value of a secret-looking environment variable
//   then: neither the report nor the receipt holds that value
//   class: safety
// === END CONTRACTS ===

const SECRET_NAME =
  /SECRET|TOKEN|PASSW|PASSPHRASE|CREDENTIAL|PRIVATE|WEBHOOK|CONNECTION_?STRING|(?:KEYS?|_PWD|AUTH|AUTHORIZATION)$|(?:^|_)(?:KEY|PASS|PAT|PIN|DSN|JWT|COOKIE|SALT)(?:_|$)/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/g;
/** Hiding these would garble ordinary output and protect nothing. */
const HARMLESS = /^(?:.{0,3}|true|false|none|null)$/is;
const SHORTEST_SECRET_LINE = 16;

export type Redact = (text: string) => string;

export function redactor(env: NodeJS.ProcessEnv): Redact {
  const names = new Map<string, string>();
  for (const [name, value = ""] of Object.entries(env)) {
    const passwords = [...value.matchAll(URL_PASSWORD)].map((match) => match[1]!);
    for (const secret of [...(SECRET_NAME.test(name) ? [value.trim()] : []), ...passwords]) {
      if (!HARMLESS.test(secret)) for (const spelling of spellingsOf(secret)) names.set(spelling, name);
    }
  }
  return (text) => {
    // Spans are found in the original text, so that secrets which overlap leave nothing of each other.
    const spans: { from: number; to: number; name: string }[] = [];
    for (const [spelling, name] of names) {
      for (let from = -1; (from = text.indexOf(spelling, from + 1)) >= 0;)
        spans.push({ from, to: from + spelling.length, name });
    }
    let [redacted, done] = ["", 0];
    for (const { from, to, name } of spans.sort((a, b) => a.from - b.from || b.to - a.to)) {
      if (from >= done) redacted += `${text.slice(done, from)}[redacted ${name}]`;
      done = Math.max(done, to);
    }
    return redacted + text.slice(done);
  };
}

/** As printed, quoted by JavaScript or Python, put in a URL or a header, or shown line by line in a diff. */
function spellingsOf(secret: string): string[] {
  const quoted = JSON.stringify(secret).slice(1, -1);
  const unquoted = quoted.replaceAll('\\"', '"');
  const lines = secret.split(/\s*\n\s*/).filter((line) => line.length >= SHORTEST_SECRET_LINE);
  return [
    secret,
    quoted,
    unquoted,
    unquoted.replaceAll("'", "\\'"),
    encodeURIComponent(secret),
    Buffer.from(secret).toString("base64").replace(/=+$/, ""),
    ...lines,
  ];
}
