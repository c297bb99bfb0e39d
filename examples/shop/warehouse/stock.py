# === CONTRACTS ===
# id: stock_never_oversold
#   given: a reservation for more than is on the shelf
#   then:  it is refused, and the stock is unchanged
#   class: safety
#
# id: stock_release_restores
#   given: a reservation that is released
#   then:  its items can be reserved again
#   class: correctness
# === END CONTRACTS ===
"""The shelf count of one article."""


class OutOfStock(Exception):
    pass


class Stock:
    def __init__(self, available: int) -> None:
        self.available = available

    def reserve(self, quantity: int) -> None:
        if quantity > self.available:
            raise OutOfStock(f"only {self.available} left")
        self.available -= quantity

    def release(self, quantity: int) -> None:
        self.available += quantity
