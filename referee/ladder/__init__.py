"""A ladder: its store, its bots, its schedule, the workers that play it, and its standings."""
