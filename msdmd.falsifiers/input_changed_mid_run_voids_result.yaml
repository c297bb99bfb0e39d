- why: an input that is edited and put back during the run goes unnoticed
  edits:
    - file: src/evidence/inputs/snapshot.ts
      find: "!stats || stampOf(stats) !== before.stamp || this.#hashDiffers(path, now)"
      replace: "!stats || this.#hashDiffers(path, now)"
