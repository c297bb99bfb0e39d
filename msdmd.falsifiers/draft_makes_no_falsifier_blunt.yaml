- why: a new draft's check is not tried on the earlier drafts' edits
  edits:
    - file: src/session/undoing/drafts.ts
      find: if (await this.#bluntsAnother(test, neighbourhood)) continue;
      replace: await this.#bluntsAnother(test, neighbourhood);
