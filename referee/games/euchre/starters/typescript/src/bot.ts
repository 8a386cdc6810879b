// Calls with three trumps, leads its highest card, and takes a trick as cheaply as it can.
import { game, run, type Turn } from "./facedown/index.js";

const { Action, Phase, Rank, Suit } = game;

/** Each table gets a Bot of its own, so its fields can remember a game. */
class Bot {
  choose(view: game.View, turn: Turn): game.Move {
    const moves = view.legalMoves;
    const order = (move: game.Move) => cardOrder(move.card!, view.trump);
    const lower = (a: game.Move, b: game.Move) => (order(b) < order(a) ? b : a);
    const higher = (a: game.Move, b: game.Move) => (order(b) > order(a) ? b : a);

    if (view.phase === Phase.PHASE_PLAY) {
      if (view.trick.length === 0) return moves.reduce(higher);
      const winners = moves.filter((move) => beats(move.card!, view));
      return (winners.length > 0 ? winners : moves).reduce(lower);
    }

    for (const move of moves) {
      if (move.action !== Action.ACTION_CALL || move.alone) continue;
      const trumps = view.hand.filter((card) => effectiveSuit(card, move.suit) === move.suit);
      if (trumps.length >= 3) {
        turn.note = `${trumps.length} trumps`;
        return move;
      }
    }
    if (moves[0].action === Action.ACTION_DISCARD) return moves.reduce(lower);
    return moves[0]; // A pass, wherever passing is allowed.
  }
}

function isRed(suit: game.Suit): boolean {
  return suit === Suit.SUIT_DIAMONDS || suit === Suit.SUIT_HEARTS;
}

/** The suit that a card follows: trumps for the left bower and the Benny. */
function effectiveSuit(card: game.Card, trump: game.Suit): game.Suit {
  const bower = card.rank === Rank.RANK_JACK && isRed(card.suit) === isRed(trump);
  return bower || card.rank === Rank.RANK_BENNY ? trump : card.suit;
}

/** Plain cards by rank, and then trumps by theirs. */
function cardOrder(card: game.Card, trump: game.Suit): number {
  if (effectiveSuit(card, trump) !== trump) return card.rank;
  if (card.rank === Rank.RANK_BENNY) return 42;
  if (card.rank === Rank.RANK_JACK) return card.suit === trump ? 41 : 40;
  return 20 + card.rank;
}

/** Whether playing a card now would be taking the trick so far. */
function beats(card: game.Card, view: game.View): boolean {
  const led = effectiveSuit(view.trick[0].card!, view.trump);
  function power(each: game.Card): number {
    const suit = effectiveSuit(each, view.trump);
    return suit === led || suit === view.trump ? cardOrder(each, view.trump) : 0;
  }
  return view.trick.every((play) => power(card) > power(play.card!));
}

await run(Bot);
