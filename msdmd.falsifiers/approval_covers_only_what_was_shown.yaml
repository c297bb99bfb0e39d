- why: the digest names each item, and not what it changes to
  edits:
    - file: src/session/gate/findings.ts
      find: "JSON.stringify([kind, id, state])"
      replace: "JSON.stringify([kind, id])"
