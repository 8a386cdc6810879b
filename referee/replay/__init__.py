"""Reading recorded games: telling, checking and exporting them, and asking bots about them."""

from referee.replay.games import recorded_turn

__all__ = ["recorded_turn"]
