- why: the environments of tox are not told apart
  edits:
    - file: src/child/python/msdmd_child/ride.py
      find: 'os.environ.get("TOX_ENV_NAME") or '
      replace: ""
