# === CHECKS ===
# id: check_oversell_refused
#   proves: stock_never_oversold
#   call: self::test_oversell_is_refused
#   requires: python3
#   mutates: none
#   cleanup: none
#
# id: check_release_restores
#   proves: stock_release_restores
#   call: self::StockTest.test_release_restores
#   requires: python3
#   mutates: none
#   cleanup: none
# === END CHECKS ===
import unittest

from warehouse.stock import OutOfStock, Stock


class StockTest(unittest.TestCase):
    def setUp(self):
        self.stock = Stock(3)

    def test_oversell_is_refused(self):
        with self.assertRaises(OutOfStock):
            self.stock.reserve(4)
        self.assertEqual(self.stock.available, 3)

    def test_release_restores(self):
        self.stock.reserve(3)
        self.stock.release(2)
        self.assertEqual(self.stock.available, 2)
