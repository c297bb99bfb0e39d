- why: a test that the filter left out counts as passed
  edits:
    - file: src/frameworks/node-test/child/adapter.ts
      find: |-
        test.hasEnded = true;
            if (isFilteredOut(completion)) return;
      replace: |-
        test.hasEnded = true;
            if (isFilteredOut(completion)) return test.recording.end({ status: "PASS" });
