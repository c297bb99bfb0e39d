- why: the checks that a killed session had not finished get no new one
  also: [shared_process_hides_no_failure]
  edits:
    - file: src/executor/batches.ts
      find: 'withCause("unfinished"), ...apart'
      replace: "...apart"
