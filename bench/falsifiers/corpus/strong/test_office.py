from payroll import payslip
from rooms import Diary


def test_overlap_is_refused() -> None:
    diary = Diary()
    diary.book("a", 10, 12)
    assert [diary.book("a", *hours) for hours in [(11, 13), (9, 11), (9, 13)]] == ["refused"] * 3


def test_back_to_back_is_allowed() -> None:
    diary = Diary()
    diary.book("a", 10, 12)
    assert [diary.book("a", 12, 13), diary.book("a", 9, 10)] == ["booked", "booked"]


def test_cancelling_frees_one_booking() -> None:
    diary = Diary()
    diary.book("a", 9, 10)
    diary.book("a", 14, 15)
    diary.cancel("a", 9)
    assert [diary.book("a", 9, 10), diary.book("a", 14, 15)] == ["booked", "refused"]


def test_overtime_pays_half_more() -> None:
    assert payslip(44, 10)["gross"] == 460


def test_allowance_is_untaxed() -> None:
    assert payslip(30, 10)["tax"] == 20


def test_advance_never_overdraws() -> None:
    slip = payslip(30, 10, advance=500)
    assert (slip["net"], slip["owed"] - slip["tax"]) == (0, 200)
