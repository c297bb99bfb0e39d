- why: the earlier reports stand while the job runs, so a kill leaves them
  edits:
    - file: src/output/report-files.ts
      find: "({ path }) => !isStream(path)"
      replace: "({ path }) => isStream(path)"
