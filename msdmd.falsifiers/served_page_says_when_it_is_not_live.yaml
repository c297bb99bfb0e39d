- why: a server that does not answer is taken for one with nothing new
  edits:
    - file: src/formats/html/page/live.ts
      find: '!state ? "gone"'
      replace: '!state ? "current"'
