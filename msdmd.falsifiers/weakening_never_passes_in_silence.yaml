- why: a basis that is loosened by naming search passes in silence
  edits:
    - file: src/session/against/settings.ts
      find: 'is.basis !== "falsifier"'
      replace: "is.basis === undefined"
