import @GAME_JAVA_PACKAGE@.Move;
import @GAME_JAVA_PACKAGE@.View;
import facedown.Facedown;
import facedown.Turn;

/** Plays any legal move. Each table gets a Bot of its own, so its fields can remember a game. */
public class Bot implements Facedown.Bot {
  @Override
  public Move choose(View view, Turn turn) {
    return view.getLegalMoves((int) Long.remainderUnsigned(turn.seed, view.getLegalMovesCount()));
  }

  public static void main(String[] arguments) {
    Facedown.run(Bot.class, Bot::new);
  }
}
