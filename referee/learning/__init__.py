"""Environments in which to train a bot. See docs/training.md."""

from referee.learning.batched import BatchedEnv

__all__ = ["BatchedEnv"]
