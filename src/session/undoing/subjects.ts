// Tells from its message what a commit was meant to do.
const TIDYING_TYPE = /^(?:refactor|chore|style|perf|docs?|tests?|build|ci|types?)\b(?:\(.*\))?!?:/i;
const TIDYING =
  /^(?:move|extract|inline|reorder|tidy)\b|\b(?:refactor\w*|renam\w+|clean ?ups?|simplif\w+|optimi[sz]\w+|deduplicate|streamline|typos?|spelling|lint\w*|ruff|flake8|eslint|autofix|reformat\w*|typing|mypy|pyright|annotations?|docstrings?|documentation|changelog)\b/i;
const FIXING =
  /\b(?:(?:bug|hot)?fix\w*|bugs?|regression|crash\w*|correct\w*|prevent\w*|avoid\w*|handle[sd]?|ensure[sd]?|stop|don'?t|do(?:es)? not|no longer|never)\b/i;
const CLOSING = /\b(?:fix(?:e[sd])?) +(?:#\d|https?:)/i;
const ADDING = /^(?:feat\b|add|introduce|implement|deprecate)/i;

export type Intent = "fix" | "refactoring" | "feature" | "unknown";

export function intentOf(subject: string, body = ""): Intent {
  if (TIDYING_TYPE.test(subject) || TIDYING.test(subject)) return "refactoring";
  if (ADDING.test(subject)) return "feature";
  return FIXING.test(subject) || CLOSING.test(body) ? "fix" : "unknown";
}

/** Without a conventional commit's type, and the numbers of issues and pull requests. */
export function wordsOfSubject(subject: string): string {
  return subject
    .replace(/^\w+(?:\((.*?)\))?!?:\s*/, (_, scope?: string) => (scope ? `${scope}: ` : ""))
    .replace(/\s*\((?:\w+ )?#\d+\)/g, "")
    .trim();
}
