- why: a question about a file runs the checks, to answer with fresh results
  edits:
    - file: src/servers/lsp/editor.ts
      find: "const file = this.workspace.fileShownBy(uri);"
      replace: "const file = this.workspace.fileShownBy(uri); await this.workspace.session.run();"
