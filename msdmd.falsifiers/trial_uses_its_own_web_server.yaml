- why: a trial takes its verdict from a server that runs the unbroken code
  edits:
    - file: src/frameworks/playwright/child/reporter.ts
      find: this.#serversStarted < (await
      replace: this.#serversStarted + 1 < (await
