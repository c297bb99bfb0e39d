- why: a second init writes the baseline again, and accepts the gaps made since
  edits:
    - file: src/commands/init/own-files.ts
      find: "if (existing || project.config"
      replace: "if (existing?.entries.length || project.config"
