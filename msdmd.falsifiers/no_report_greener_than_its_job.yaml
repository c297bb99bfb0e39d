- why: a job that failed with no failing check is reported as passed
  edits:
    - file: src/formats/digest.ts
      find: '!report.ok && !has("fails")'
      replace: "!report.ok && items.length === 0"
