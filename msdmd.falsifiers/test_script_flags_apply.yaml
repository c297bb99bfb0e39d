- why: the flags of the test script are left out, apart from those of the test runner
  edits:
    - file: src/languages/javascript/runtime/node-command.ts
      find: KEPT_TEST_FLAG.test(flag) || !LEFT_OUT.test(flag)
      replace: KEPT_TEST_FLAG.test(flag) && !LEFT_OUT.test(flag)
