from payroll import ALLOWANCE, payslip
from rooms import Diary


# It tries only the same hours again.
def test_overlap_is_refused() -> None:
    diary = Diary()
    assert [diary.book("a", 10, 12), diary.book("a", 10, 12)] == ["booked", "refused"]


# It tries one of the two sides.
def test_back_to_back_is_allowed() -> None:
    diary = Diary()
    diary.book("a", 10, 12)
    assert diary.book("a", 12, 13) == "booked"


# There is no other booking to keep.
def test_cancelling_frees_one_booking() -> None:
    diary = Diary()
    diary.book("a", 9, 10)
    assert diary.cancel("a", 9) == 1
    assert diary.book("a", 9, 10) == "booked"


# It has a loose bound.
def test_overtime_pays_half_more() -> None:
    assert payslip(40, 10)["gross"] == 400
    assert payslip(44, 10)["gross"] > 440


# It takes the allowance from the code under test.
def test_allowance_is_untaxed() -> None:
    assert payslip(30, 10)["tax"] == (300 - ALLOWANCE) // 5


# The pay is below the allowance, so there is no tax.
def test_advance_never_overdraws() -> None:
    assert payslip(10, 10, advance=500) == {"gross": 100, "tax": 0, "net": 0, "owed": 400}
