import facedown.Facedown;
import facedown.Turn;
import facedown.holdem.v1.*;

/**
 * Raises with a strong hand, calls a small bet with a fair one, and otherwise gives up. Each table
 * gets a Bot of its own, so its fields can remember a game.
 */
public class Bot implements Facedown.Bot {
  enum Strength {
    WEAK,
    FAIR,
    STRONG
  }

  @Override
  public Move choose(View view, Turn turn) {
    Strength hand = strength(view);
    int toCall = view.getToCall();
    boolean isCheap = toCall <= view.getRules().getBigBlind();
    if (hand == Strength.STRONG && view.getMaxRaiseTo() > 0 && isCheap) {
      turn.note = "for value";
      int amount = Math.min(view.getMinRaiseTo() + view.getPot() / 2, view.getMaxRaiseTo());
      return Move.newBuilder().setAction(Action.ACTION_RAISE).setRaiseTo(amount).build();
    }
    boolean hasOdds = hand == Strength.FAIR && toCall <= view.getPot() / 3;
    if (toCall == 0 || hand == Strength.STRONG || hasOdds) {
      return view.getLegalMoves(0); // The check or the call.
    }
    return Move.newBuilder().setAction(Action.ACTION_FOLD).build();
  }

  /** It looks for pairs and high cards, and overlooks straights and flushes. */
  static Strength strength(View view) {
    Card first = view.getHoleCards(0);
    Card second = view.getHoleCards(1);
    int low = Math.min(first.getRankValue(), second.getRankValue());
    int high = Math.max(first.getRankValue(), second.getRankValue());
    if (view.getBoardCount() == 0) {
      if (low == high || low >= Rank.RANK_TEN_VALUE) return Strength.STRONG;
      boolean isSuited = first.getSuit() == second.getSuit();
      return high >= Rank.RANK_JACK_VALUE || isSuited ? Strength.FAIR : Strength.WEAK;
    }

    int pairs = low == high ? 1 : 0;
    int top = 0;
    for (Card card : view.getBoardList()) {
      top = Math.max(top, card.getRankValue());
      if (card.getRankValue() == low || card.getRankValue() == high) pairs++;
    }
    if (pairs >= 2 || top == low || top == high || (pairs > 0 && low > top)) return Strength.STRONG;
    return pairs > 0 ? Strength.FAIR : Strength.WEAK;
  }

  public static void main(String[] arguments) {
    Facedown.run(Bot.class, Bot::new);
  }
}
