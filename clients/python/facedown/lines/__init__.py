"""The bridge for a bot that reads a line of JSON for each turn, and prints a line.

It runs in the bot's own sandbox and on its clock, and the referee trusts it no more than the bot.
"""
