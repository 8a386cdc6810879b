import facedown.Facedown;
import facedown.Turn;
import facedown.liars_dice.v1.Move;
import facedown.liars_dice.v1.View;

public class Bot implements Facedown.Observer {
  int seen;

  @Override
  public Move choose(View view, Turn turn) throws InterruptedException {
    seen++;
    while (turn.seed == 0) {}
    if (view.getSeat() > 0) {
      Thread.sleep(view.getSeat());
    }
    if (view.getBidsCount() >= 2) {
      System.out.println("giving up");
      Thread.currentThread().interrupt();
      throw new IllegalStateException("two bids are too many");
    }
    if (view.getSeat() > 0) {
      turn.note = Double.toString(turn.timeLeft);
      return Move.newBuilder().setCount(7).setFace(6).build();
    }
    String seed = Long.toUnsignedString(turn.seed);
    turn.note = seen + " " + seed + " " + turn.table + " " + "é".repeat(1000);
    return view.getLegalMoves(view.getBidsCount());
  }

  @Override
  public void observe(View view) {
    if (view.getBidsCount() >= 2) {
      throw new IllegalStateException("two bids are too many");
    }
    seen += view.getSeat();
  }

  public static void main(String[] arguments) {
    Facedown.run(Bot.class, Bot::new);
  }
}
