package facedown;

/** What a bot is told about a turn besides its view. */
public final class Turn {
  /** 64 random bits that have nothing to do with the cards. */
  public final long seed;

  /** Tells apart the games that this process is playing. */
  public final long table;

  /** The limit in seconds, or 0 for none. */
  public final double moveTime;

  /** The seconds left for this game, or infinity. Budget by CPU time. */
  public final double timeLeft;

  /** Set this to a short remark, and replays show it beside the move. */
  public String note = "";

  public Turn(long seed, long table, double moveTime) {
    this(seed, table, moveTime, Double.POSITIVE_INFINITY);
  }

  public Turn(long seed, long table, double moveTime, double timeLeft) {
    this.seed = seed;
    this.table = table;
    this.moveTime = moveTime;
    this.timeLeft = timeLeft;
  }
}
