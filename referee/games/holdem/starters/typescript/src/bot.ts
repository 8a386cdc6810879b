// Raises with a strong hand, calls a small bet with a fair one, and otherwise gives up.
import { game, run, type Turn } from "./facedown/index.js";

const { Action, Move, Rank } = game;

/** Each table gets a Bot of its own, so its fields can remember a game. */
class Bot {
  choose(view: game.View, turn: Turn): game.Move {
    const hand = strength(view);
    if (hand === "strong" && view.maxRaiseTo > 0 && view.toCall <= view.rules!.bigBlind!) {
      turn.note = "for value";
      const raiseTo = Math.min(view.minRaiseTo + Math.floor(view.pot / 2), view.maxRaiseTo);
      return new Move({ action: Action.ACTION_RAISE, raiseTo });
    }
    const hasOdds = hand === "fair" && view.toCall <= view.pot / 3;
    if (view.toCall === 0 || hand === "strong" || hasOdds) {
      return view.legalMoves[0]; // The check or the call.
    }
    return new Move({ action: Action.ACTION_FOLD });
  }
}

/** It looks for pairs and high cards, and overlooks straights and flushes. */
function strength(view: game.View): "weak" | "fair" | "strong" {
  const [first, second] = view.holeCards;
  const low = Math.min(first.rank, second.rank);
  const high = Math.max(first.rank, second.rank);
  if (view.board.length === 0) {
    if (low === high || low >= Rank.RANK_TEN) return "strong";
    return high >= Rank.RANK_JACK || first.suit === second.suit ? "fair" : "weak";
  }
  const board: number[] = view.board.map((card) => card.rank);
  const top = Math.max(...board);
  const pairs = Number(low === high) + board.filter((rank) => rank === low || rank === high).length;
  if (pairs >= 2 || top === low || top === high || (pairs > 0 && low > top)) return "strong";
  return pairs > 0 ? "fair" : "weak";
}

await run(Bot);
