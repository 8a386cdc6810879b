"""Searching for the values of a bot's parameters at which it plays best."""
