- why: one more than is on the shelf can be reserved
  edits:
    - file: warehouse/stock.py
      find: "quantity > self.available:"
      replace: "quantity > self.available + 1:"
- why: a refused reservation empties the shelf
  edits:
    - file: warehouse/stock.py
      find: raise OutOfStock(
      replace: self.available = 0; raise OutOfStock(
