// The strings and block comments of the languages whose line comments start with a hash or two dashes.
import { blockComment, CHARACTER, ESCAPE, literal, ONE_LINE_STRING, partnerOf, quoted } from "./forms.js";
import type { Syntax } from "./lexer.js";

const raw = String.raw;
const INTERPOLATING = { skipped: ESCAPE, interpolates: raw`#\{` };
/** `?"` is a character, in Ruby and Elixir. */
const QUESTION_CHARACTER = raw`(?<![\w)\]}"'?])\?\\?["'#\x60/]`;
/** In Ruby, a slash or a percent sign starts a literal only where a value is expected. */
const AT_VALUE = raw`(?<=(?:^|[=(,[{|&!~?:;>+]|\b(?:when|if|unless|and|or|not|return))[ \t]{0,80})`;
const AFTER_WORD = raw`(?<=[a-z?!] )`;

export const SHELL: Syntax = {
  skipped: raw`(?<![^\s;&|(])#.*|${ESCAPE}|<<<|\(\([^\n"']{0,200}?\)\)`,
  forms: [
    {
      opens: raw`<<-?[ \t]*(?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>()'"])+`,
      lastLine: (opener) =>
        `^${opener[2] === "-" ? "\\t*" : ""}${literal(opener.replace(/^<<-?[ \t]*|['"\\]/g, ""))}$`,
    },
    { opens: raw`\$'`, ending: () => ({ closes: "'", skipped: ESCAPE }) },
    quoted("'"),
    quoted('"', { skipped: raw`${ESCAPE}|\$\{[^{}"\n]*\}`, interpolates: raw`\$\(|\$\{(?=[^{}\n]*")` }),
  ],
};

export const RUBY: Syntax = {
  skipped: raw`#.*|\$["'\x60/]|${QUESTION_CHARACTER}|(?:\bdef |[:.])[\x60/%]`,
  forms: [
    { opens: raw`^=begin\b`, ending: () => ({ closes: raw`^=end\b` }), isComment: true },
    { opens: "^__END__$", ending: () => ({ closes: "(?![^])" }) },
    {
      opens: raw`<<[~-]?(?:'[^'\n]+'|"[^"\n]+"|\x60[^\x60\n]+\x60|[A-Za-z_]\w*)`,
      lastLine: (opener) =>
        `^${/^<<[~-]/.test(opener) ? "[ \\t]*" : ""}${literal(opener.replace(/^<<[~-]?['"`]?|['"`]$/g, ""))}$`,
    },
    {
      opens: raw`(?<![\w)\]}])%[qQwWiIrsx][^\w\s]|%(?<=${AT_VALUE}%|${AFTER_WORD}%)[^\w\s=]`,
      ending(opener) {
        const [delimiter, closer] = [opener.at(-1)!, partnerOf(opener.at(-1)!)];
        const inside = /^%[qwis]./.test(opener) ? { skipped: ESCAPE } : INTERPOLATING;
        return {
          closes: literal(closer),
          ...inside,
          ...(closer !== delimiter && { nests: literal(delimiter) }),
        };
      },
    },
    { opens: raw`/(?<=${AT_VALUE}/)`, ending: () => ({ closes: "/", ...INTERPOLATING }) },
    {
      opens: raw`/(?<=${AFTER_WORD}/)(?![\s=])`,
      ending: () => ({ closes: "/", ...INTERPOLATING, isOneLine: true }),
    },
    quoted("'", { skipped: ESCAPE }),
    quoted('"', INTERPOLATING),
    quoted("`", INTERPOLATING),
  ],
};

export const ELIXIR: Syntax = {
  skipped: `#.*|${QUESTION_CHARACTER}`,
  forms: [
    {
      opens: raw`(?:~(?:[a-z]|[A-Z][A-Z\d]*))?(?:"""|'''|["'])|~(?:[a-z]|[A-Z][A-Z\d]*)[/|([{<]`,
      ending(opener) {
        const delimiter = opener.replace(/^~\w+/, "");
        const closes = delimiter.length === 3 ? raw`^[ \t]*${delimiter}` : literal(partnerOf(delimiter));
        // A sigil in capitals neither interpolates nor escapes, except for its own closer.
        return /^~[A-Z]/.test(opener) ? { closes, skipped: raw`\\${closes}` } : { closes, ...INTERPOLATING };
      },
    },
  ],
};

const longBracket = (opener: string): { closes: string } => ({
  closes: literal(opener.replace("--", "").replaceAll("[", "]")),
});
const LUA_ESCAPES = { skipped: raw`\\z\s*|${ESCAPE}`, isOneLine: true } as const;

export const LUA: Syntax = {
  skipped: raw`--(?!\[=*\[).*`,
  forms: [
    { opens: raw`--\[=*\[`, ending: longBracket, isComment: true },
    { opens: raw`\[=*\[`, ending: longBracket },
    quoted('"', LUA_ESCAPES),
    quoted("'", LUA_ESCAPES),
  ],
};

export const HASKELL: Syntax = {
  skipped: raw`--.*|(?<![\w'])${CHARACTER}`,
  forms: [
    blockComment("{-", "-}", "nests"),
    // Unlike a list comprehension, a quasi-quote draws from no list.
    { opens: raw`\[[\w.']+\|(?![^\n]{0,200}<-)`, ending: () => ({ closes: raw`\|\]` }) },
    quoted('"""', { skipped: ESCAPE }),
    { ...ONE_LINE_STRING, ending: () => ({ closes: '"', skipped: raw`\\\s+\\|${ESCAPE}`, isOneLine: true }) },
  ],
};

export const SQL: Syntax = {
  // MySQL has hash comments, and ends statements with a word such as `$$`.
  skipped: raw`--.*|^[ \t]*#.*|\b(?:DELIMITER|delimiter) .*|(?:\bEND|\bend|[)\w])\$\$(?!;)|\x60[^\x60\n]*\x60|\[[\w ']*\w\]`,
  forms: [
    blockComment("/*", "*/", "flat"),
    {
      opens: raw`(?<![\w$])\$(?:[A-Za-z_]\w*)?\$(?<!\b(?:END|end) \$\$)`,
      ending: (opener) => ({ closes: literal(opener) }),
    },
    {
      opens: raw`\b[nN]?[qQ]'[^\s]`,
      ending: (opener) => ({ closes: literal(`${partnerOf(opener.at(-1)!)}'`) }),
    },
    { opens: raw`\b[eE]'`, ending: () => ({ closes: "'", skipped: `${ESCAPE}|''` }) },
    // Only some dialects escape with a backslash, so one counts unless the string plainly ends there.
    quoted("'", { skipped: raw`''|\\\\|\\'(?![\s,;)|])` }),
    quoted('"', { skipped: raw`""|\\"(?![\s,;)|])` }),
  ],
};
