- why: only one item comes back
  edits:
    - file: warehouse/stock.py
      find: self.available += quantity
      replace: self.available += 1
