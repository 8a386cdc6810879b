"""Bundled bots that play any game."""
