- why: "git starts the project's file system monitor"
  edits:
    - file: src/project/working-tree.ts
      find: core.fsmonitor=false
      replace: core.quotepath=false
