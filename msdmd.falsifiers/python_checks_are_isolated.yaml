- why: the checks of a file run one after another in the same process
  also: [python_tear_down_sees_the_check]
  edits:
    - file: src/languages/python/runtime/runtime.ts
      find: "if (sharesProcess || jobs.length === 1)"
      replace: "if (sharesProcess || jobs.length >= 1)"
