- why: after kill -9 of msdmd nothing ends the checks' processes
  edits:
    - file: src/executor/process/groups.ts
      find: for id in $live; do kill
      replace: |-
        exit
        for id in $live; do kill
