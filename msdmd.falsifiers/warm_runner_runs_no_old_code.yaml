- why: a warm process goes on with the configuration that it read at its start
  edits:
    - file: src/languages/javascript/runner/child/shared-inputs.ts
      find: stamp === "" || this.has(path)
      replace: stamp === ""
