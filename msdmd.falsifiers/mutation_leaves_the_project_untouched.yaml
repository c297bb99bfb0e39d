- why: edits are written to the project too
  edits:
    - file: src/mutation/scratch/copy.ts
      find: this.#planted.set(file, text);
      replace: this.#planted.set(file, text); writeFileSync(join(this.layout.root, file), text);
