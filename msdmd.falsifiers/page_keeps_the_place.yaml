- why: a place is forgotten when the page is reloaded
  edits:
    - file: src/formats/html/page/place/history.ts
      find: "places.get(name) ?? sessionStorage.getItem(name)"
      replace: "places.get(name) ?? null"
