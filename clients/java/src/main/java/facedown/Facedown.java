package facedown;

import @GAME_JAVA_PACKAGE@.Move;
import @GAME_JAVA_PACKAGE@.View;
import facedown.v1.LastView;
import facedown.v1.PlayResponse;
import facedown.v1.Turns;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Turns a class into a bot. */
public final class Facedown {
  /** Each table gets an instance of its own, though a restart can replace it in mid-game. */
  public interface Bot {
    /** A move that the view lists or has a range for. An exception forfeits this game alone. */
    Move choose(View view, Turn turn) throws Exception;
  }

  /** A bot that is shown the last view of each hand and game. */
  public interface Observer extends Bot {
    void observe(View view) throws Exception;
  }

  private static final int TABLES = 4096;

  private final Supplier<? extends Bot> newBot;
  private final Connection referee;
  private final Map<Long, Bot> bots = new HashMap<>();
  private long turnBegan;

  private Facedown(Supplier<? extends Bot> newBot, Connection referee) {
    this.newBot = newBot;
    this.referee = referee;
  }

  /** Plays until the referee has finished, and exits. */
  public static <B extends Bot> void run(Class<B> type, Supplier<B> newBot) {
    try {
      var referee = new Connection(TABLES, Observer.class.isAssignableFrom(type));
      new Facedown(newBot, referee).play();
      System.exit(0);
    } catch (IOException | InterruptedException error) {
      System.err.println(error.getMessage());
      System.exit(1);
    }
  }

  private void play() throws InterruptedException {
    for (PlayResponse frame; (frame = referee.receive()) != null; referee.flush()) {
      frame.getLastViewsList().forEach(this::observe);
      frame.getClosedTablesList().forEach(bots::remove);
      turnBegan = System.nanoTime();
      for (int i = 0; i < frame.getTurns().getTurnIdsCount(); i++) {
        answer(frame.getTurns(), i);
      }
    }
  }

  private void observe(LastView last) {
    try {
      ((Observer) botAt(last.getTableId())).observe(View.parseFrom(last.getView()));
    } catch (Throwable error) {
      error.printStackTrace(); // No turn is open, so there is no game to forfeit.
      System.err.println("The error above came from observe.");
    }
  }

  private void answer(Turns turns, int i) {
    Thread.interrupted(); // A flag left set at another table must not forfeit this game.
    boolean timed = turns.getTimeLeftCount() > 0;
    double timeLeft = timed ? turns.getTimeLeft(i) : Double.POSITIVE_INFINITY;
    var turn = new Turn(turns.getSeeds(i), turns.getTableIds(i), turns.getMoveTime(), timeLeft);
    try {
      Move move = botAt(turn.table).choose(View.parseFrom(turns.getViews(i)), turn);
      Objects.requireNonNull(move, "a bot must return a listed move or one in a range, not null");
      referee.answer(turns.getTurnIds(i), move.toByteString(), turn.note, timed ? lap() : 0);
    } catch (Throwable error) {
      error.printStackTrace();
      referee.fail(turns.getTurnIds(i), error, timed ? lap() : 0);
    }
  }

  /** The nanoseconds that this turn has taken. The next one begins now. */
  private long lap() {
    long began = turnBegan;
    turnBegan = System.nanoTime();
    return turnBegan - began;
  }

  private Bot botAt(long table) {
    return bots.computeIfAbsent(table, unseen -> newBot.get());
  }
}
