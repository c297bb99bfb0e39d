// The strings and block comments of the languages whose line comments start with two slashes.
import { blockComment, CHARACTER, ESCAPE, literal, ONE_LINE_STRING, quoted, SLASH_COMMENT } from "./forms.js";
import type { Syntax } from "./lexer.js";

const skipped = `${SLASH_COMMENT}|${CHARACTER}`;
const [FLAT_COMMENT, NESTING_COMMENT] = [blockComment("/*", "*/", "flat"), blockComment("/*", "*/", "nests")];
const hashesIn = (opener: string): string => opener.replace(/[^#]/g, "");

/** C too: a header may be either, and compilers take raw strings in both. */
export const CPP: Syntax = {
  skipped,
  forms: [
    FLAT_COMMENT,
    {
      opens: String.raw`\b(?:u8|[uUL])?R"[^\s()\\]{0,16}\(`,
      ending: (opener) => ({ closes: literal(`)${opener.slice(opener.indexOf('"') + 1, -1)}"`) }),
    },
    ONE_LINE_STRING,
  ],
};

export const JAVA: Syntax = {
  skipped,
  forms: [FLAT_COMMENT, quoted('"""', { skipped: ESCAPE }), ONE_LINE_STRING],
};

export const KOTLIN: Syntax = {
  skipped: `${skipped}|\`[^\`\\n]*\``,
  forms: [
    NESTING_COMMENT,
    {
      // The dollars before a string say how many it takes to interpolate.
      opens: String.raw`\${0,9}"(?:"")?`,
      ending(opener) {
        const interpolates = literal(`${opener.replaceAll('"', "") || "$"}{`);
        return opener.endsWith('"""')
          ? { closes: '"{3,}', interpolates }
          : { closes: '"', skipped: ESCAPE, interpolates, isOneLine: true };
      },
    },
  ],
};

export const RUST: Syntax = {
  skipped,
  forms: [
    NESTING_COMMENT,
    { opens: String.raw`\b[bc]?r#{0,255}"`, ending: (opener) => ({ closes: `"${hashesIn(opener)}` }) },
    quoted('"', { skipped: ESCAPE }),
  ],
};

export const SWIFT: Syntax = {
  skipped: SLASH_COMMENT,
  forms: [
    NESTING_COMMENT,
    { opens: "#{1,99}/", ending: (opener) => ({ closes: `/${hashesIn(opener)}` }) },
    {
      opens: String.raw`#{0,99}"(?:""(?=[ \t]*$))?`,
      ending(opener) {
        const [hashes, quotes] = [hashesIn(opener), opener.replaceAll("#", "")];
        const escape = String.raw`\\${hashes}`;
        const ending = { closes: quotes + hashes, skipped: `${escape}[^]`, interpolates: `${escape}\\(` };
        return quotes === '"' ? { ...ending, isOneLine: true } : ending;
      },
    },
  ],
};
