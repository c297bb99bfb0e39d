# === CONTRACTS ===
# id: overlap_is_refused
#   given: a booking that shares any hour with one in the same room
#   then: it is refused
#
# id: back_to_back_is_allowed
#   given: a booking that starts as another ends, or ends as another starts
#   then: it is accepted
#
# id: cancelling_frees_one_booking
#   given: two bookings in a room, one of them cancelled
#   then: its hours can be booked again, and the other's cannot
# === END CONTRACTS ===
from __future__ import annotations


class Diary:
    def __init__(self) -> None:
        self.bookings: list[tuple[str, int, int]] = []

    def book(self, room: str, start: int, end: int) -> str:
        for other_room, other_start, other_end in self.bookings:
            if other_room == room and start < other_end and other_start < end:
                return "refused"
        self.bookings.append((room, start, end))
        return "booked"

    def cancel(self, room: str, start: int) -> int:
        kept = [each for each in self.bookings if each[:2] != (room, start)]
        cancelled = len(self.bookings) - len(kept)
        self.bookings = kept
        return cancelled
