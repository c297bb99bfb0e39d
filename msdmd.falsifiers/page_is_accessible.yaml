- why: secondary text is too faint to read in dark mode
  edits:
    - file: src/formats/html/page/style/theme.css
      find: "--dim: #a0a9ba"
      replace: "--dim: #4a5160"
