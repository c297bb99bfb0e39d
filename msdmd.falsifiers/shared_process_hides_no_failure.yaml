- why: the checks beside one that fails late are blamed for it
  edits:
    - file: src/executor/batches.ts
      find: 'withCause("suspected", "troubled")'
      replace: 'withCause("suspected")'
