import facedown.Facedown;
import facedown.Turn;
import facedown.euchre.v1.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Calls with three trumps, leads its highest card, and takes a trick as cheaply as it can. Each
 * table gets a Bot of its own, so its fields can remember a game.
 */
public class Bot implements Facedown.Bot {
  @Override
  public Move choose(View view, Turn turn) {
    List<Move> moves = view.getLegalMovesList();
    var order = Comparator.comparingInt((Move move) -> cardOrder(move.getCard(), view.getTrump()));

    if (view.getPhase() == Phase.PHASE_PLAY) {
      if (view.getTrickCount() == 0) return Collections.max(moves, order);
      List<Move> winners = new ArrayList<>(moves);
      winners.removeIf(move -> !beats(move.getCard(), view));
      return Collections.min(winners.isEmpty() ? moves : winners, order);
    }

    for (Move move : moves) {
      if (move.getAction() != Action.ACTION_CALL || move.getAlone()) continue;
      int trumps = 0;
      for (Card card : view.getHandList()) {
        if (effectiveSuit(card, move.getSuit()) == move.getSuit()) trumps++;
      }
      if (trumps >= 3) {
        turn.note = trumps + " trumps";
        return move;
      }
    }
    if (moves.get(0).getAction() == Action.ACTION_DISCARD) return Collections.min(moves, order);
    return moves.get(0); // A pass, wherever passing is allowed.
  }

  static boolean isRed(Suit suit) {
    return suit == Suit.SUIT_DIAMONDS || suit == Suit.SUIT_HEARTS;
  }

  /** The suit that a card follows: trumps for the left bower and the Benny. */
  static Suit effectiveSuit(Card card, Suit trump) {
    boolean bower = card.getRank() == Rank.RANK_JACK && isRed(card.getSuit()) == isRed(trump);
    return bower || card.getRank() == Rank.RANK_BENNY ? trump : card.getSuit();
  }

  /** Plain cards by rank, and then trumps by theirs. */
  static int cardOrder(Card card, Suit trump) {
    if (effectiveSuit(card, trump) != trump) return card.getRankValue();
    if (card.getRank() == Rank.RANK_BENNY) return 42;
    if (card.getRank() == Rank.RANK_JACK) return card.getSuit() == trump ? 41 : 40;
    return 20 + card.getRankValue();
  }

  /** Whether playing a card now would be taking the trick so far. */
  static boolean beats(Card card, View view) {
    for (Play play : view.getTrickList()) {
      if (power(play.getCard(), view) >= power(card, view)) return false;
    }
    return true;
  }

  static int power(Card card, View view) {
    Suit trump = view.getTrump();
    Suit led = effectiveSuit(view.getTrick(0).getCard(), trump);
    Suit suit = effectiveSuit(card, trump);
    return suit == led || suit == trump ? cardOrder(card, trump) : 0;
  }

  public static void main(String[] arguments) {
    Facedown.run(Bot.class, Bot::new);
  }
}
