- why: a module counts only for the first test file that loads it in a process
  edits:
    - file: src/frameworks/jest/child/plug-in.ts
      find: this.inputs.forget();
      replace: if (this.opened.size === 0) this.inputs.forget();
