- why: a minimum score that is lowered, and not deleted, passes in silence
  edits:
    - file: src/session/against/settings.ts
      find: "(is.minScore ?? 0) < (was.minScore ?? 0)"
      replace: "is.minScore === undefined && was.minScore !== undefined"
