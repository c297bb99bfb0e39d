- why: a saved replay that still fails is passed over
  edits:
    - file: src/pretense/search/explore.ts
      find: "if (!run || !isNew(run.sequence)) continue;"
      replace: "if (!run || isNew(run.sequence) || run.fits) continue;"
