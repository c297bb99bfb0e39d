- why: trials are remembered whatever has changed
  edits:
    - file: src/mutation/trial-cache.ts
      find: "earlier?.digest === digest ? earlier :"
      replace: "earlier ? earlier :"
