- why: msdmd's sitecustomize stays loaded, so the user's is never imported
  edits:
    - file: src/child/python/riding/sitecustomize.py
      find: 'sys.modules.pop("sitecustomize")'
      replace: 'sys.modules["sitecustomize"]'
