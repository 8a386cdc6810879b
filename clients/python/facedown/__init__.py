"""Write a bot for Facedown.

    import facedown

    facedown.run(lambda view: view.legal_moves[0])

Each bundled game has a subpackage with its messages and its logic.
"""

from facedown.running import run, run_batch
from facedown.turn import Turn

__all__ = ["Turn", "run", "run_batch"]
