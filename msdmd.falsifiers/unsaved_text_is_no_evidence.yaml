- why: status goes by the unsaved text
  edits:
    - file: src/session/session.ts
      find: return status(await this.project(), options);
      replace: return status(await this.editedProject(), options);
