- why: links are not followed, so a path through one leads out of the root
  edits:
    - file: src/servers/mcp/paths.ts
      find: const real = realPathOf(resolve(
      replace: const real = (resolve(
