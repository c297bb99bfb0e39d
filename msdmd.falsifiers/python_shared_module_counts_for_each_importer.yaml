- why: an import of a module that is already loaded goes unnoticed
  edits:
    - file: src/child/python/msdmd_inputs/imports.py
      find: 'statement = (globals["__file__"], name,'
      replace: "statement = (name,"
