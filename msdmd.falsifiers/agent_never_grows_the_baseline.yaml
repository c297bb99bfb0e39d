- why: an agent's declare records the file's other tests in the baseline, as a person's does
  edits:
    - file: src/servers/mcp/tools/writing.ts
      find: "mayGrowBaseline: false"
      replace: "mayGrowBaseline: true"
