- why: a test that passed only on jest's own retry is a PASS
  edits:
    - file: src/frameworks/jest/child/circus.ts
      find: firstErrors.set(test, first ?? errors);
      replace: if (first) firstErrors.set(test, first);
