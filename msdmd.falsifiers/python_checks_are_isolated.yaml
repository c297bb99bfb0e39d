- why: a batch sets a session fixture up while another is using it
  edits:
    - file: src/child/python/msdmd_child/batch.py
      find: "fcntl.LOCK_EX"
      replace: "fcntl.LOCK_SH"
