- why: the line of a fixed gap fails the audit only if it is a test's
  edits:
    - file: src/audit/baseline/match.ts
      find: 'kind !== "undeclared-check" || !unread'
      replace: 'kind === "undeclared-check" && !unread'
