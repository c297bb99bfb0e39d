# === CONTRACTS ===
# id: overtime_pays_half_more
#   given: more than 40 hours in a week
#   then: the hours beyond 40 are paid at one and a half times the rate
#
# id: allowance_is_untaxed
#   given: gross pay above the allowance of 200
#   then: the tax is a fifth of the part above it
#
# id: advance_never_overdraws
#   given: an advance larger than the pay after tax
#   then: the net pay is zero, and the rest stays owed
# === END CONTRACTS ===
from __future__ import annotations

ALLOWANCE = 200


def payslip(hours: int, rate: int, advance: int = 0) -> dict[str, int]:
    overtime = max(0, hours - 40)
    gross = hours * rate + overtime * rate // 2
    tax = max(0, gross - ALLOWANCE) // 5
    repaid = min(advance, gross - tax)
    return {"gross": gross, "tax": tax, "net": gross - tax - repaid, "owed": advance - repaid}
