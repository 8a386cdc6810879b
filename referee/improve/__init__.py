"""Learning whether a change made a bot better."""
