- why: an agent's declare records the file's other tests in the baseline, as a person's does
  edits:
    - file: src/servers/mcp/tools/writing.ts
      find: "{ id, promise, test: named, mutates, cleanup, mayGrowBaseline: false },"
      replace: "{ id, promise, test: named, mutates, cleanup, mayGrowBaseline: true },"
