// Plays any legal move.
import { game, run, type Turn } from "./facedown/index.js";

/** Each table gets a Bot of its own, so its fields can remember a game. */
class Bot {
  choose(view: game.View, turn: Turn): game.Move {
    const moves = view.legalMoves;
    return moves[Number(turn.seed % BigInt(moves.length))];
  }
}

await run(Bot);
