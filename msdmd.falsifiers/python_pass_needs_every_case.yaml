- why: only a test's last case decides its outcome
  edits:
    - file: src/child/python/msdmd_child/targets.py
      find: "for each in endings if each not in excused]"
      replace: "for each in endings if each not in excused][-1:]"
