"""A ladder that takes uploads: its entrants, their uploads, the deadline and the final."""
