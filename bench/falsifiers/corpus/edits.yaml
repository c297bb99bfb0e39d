# Model-labelled. For each promise: the smallest edit that breaks it, and a crude one. Each is [find, replace].
src/limiter.js:
  limit_is_enforced:
    fine: ["recent.length < limit", "recent.length <= limit"]
    crude: ["recent.length < limit", "recent.length >= limit"]
  window_slides:
    fine: ["time < windowMs", "time <= windowMs"]
    crude: ["time < windowMs", "time > windowMs"]
  clients_are_separate:
    fine: ["client.toLowerCase()", "client.slice(0, 6)"]
    crude: ["return { isAllowed,", "return { isAllowed: !isAllowed,"]
src/uploads.js:
  name_stays_in_folder:
    fine: ['split(/[\\/]/)', 'split("/")']
    crude: [".at(-1)", ".at(0)"]
  programs_are_refused:
    fine: ["extension.toLowerCase()", "extension"]
    crude: ["if (REFUSED", "if (!REFUSED"]
  taken_name_gets_number:
    fine: ["number < 100", "number < 3"]
    crude: ["&& taken.includes", "&& !taken.includes"]
src/rooms.py:
  overlap_is_refused:
    fine: ["and other_start < end", "and other_start <= start"]
    crude: ['return "booked"', 'return "refused"']
  back_to_back_is_allowed:
    fine: ["other_start < end", "other_start <= end"]
    crude: ["start < other_end", "start >= other_end"]
  cancelling_frees_one_booking:
    fine: ["each[:2] != (room, start)", "each[0] != room"]
    crude: ["self.bookings.append((room, start, end))", "pass"]
src/payroll.py:
  overtime_pays_half_more:
    fine: ["rate // 2", "rate // 4"]
    crude: ["hours * rate +", "hours + rate +"]
  allowance_is_untaxed:
    fine: ["ALLOWANCE = 200", "ALLOWANCE = 150"]
    crude: ["gross - ALLOWANCE", "gross + ALLOWANCE"]
  advance_never_overdraws:
    fine: ["min(advance, gross - tax)", "min(advance, gross)"]
    crude: ["min(advance,", "max(advance,"]
