- why: markup in a promise closes the element that holds the data
  edits:
    - file: src/formats/html/document.ts
      find: '.replaceAll("<", unicodeEscape)'
      replace: '.replaceAll("<!--", unicodeEscape)'
