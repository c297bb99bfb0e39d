- why: the text of a closed buffer still hides the saved file
  edits:
    - file: src/session/session.ts
      find: this.#buffers.delete(file);
      replace: this.#buffers.has(file);
