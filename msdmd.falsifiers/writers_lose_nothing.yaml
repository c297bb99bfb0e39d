- why: a writer goes on although another holds the lock
  edits:
    - file: src/project/writing/lock.ts
      find: "if (rival === undefined) return own;"
      replace: "if (rival !== own) return own;"
