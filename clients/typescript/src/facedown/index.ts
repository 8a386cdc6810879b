// Turns a class into a bot.
import { performance } from "node:perf_hooks";
import { inspect } from "node:util";
import * as messages from "#messages";
import { Connection } from "./connection.js";

export import game = messages.@GAME_PACKAGE@;

type Long = messages.facedown.v1.LastView["tableId"];

const TABLES = 4096;

/** What a bot is told about a turn besides its view. */
export class Turn {
  /** Set this to a short remark, and replays show it beside the move. */
  note = "";

  constructor(
    private readonly bits: Long,
    /** Tells apart the games that this process is playing. */
    readonly table: number,
    /** The limit in seconds, or 0 for none. */
    readonly moveTime: number,
    /** The seconds left for this game, or infinity. Budget by `process.cpuUsage()`. */
    readonly timeLeft = Infinity,
  ) {}

  /** 64 random bits that have nothing to do with the cards. */
  get seed(): bigint {
    return (BigInt(this.bits.high >>> 0) << 32n) | BigInt(this.bits.low >>> 0);
  }
}

/** Each table gets an instance of its own, though a restart can replace it in mid-game. */
export interface Bot {
  /** A move that the view lists or has a range for. An error forfeits this game alone. */
  choose(view: game.View, turn: Turn): game.Move | Promise<game.Move>;
  /** With this method, it is shown the last view of each hand and game. */
  observe?(view: game.View): void | Promise<void>;
}

/** Plays until the referee has finished, and exits. */
export async function run(type: new () => Bot): Promise<never> {
  // Only an instance can say whether it observes, so the first table's is made early.
  const bots = new Map([[1, new type()]]);
  function botAt(table: number): Bot {
    if (!bots.has(table)) bots.set(table, new type());
    return bots.get(table)!;
  }

  const referee = new Connection(TABLES, "observe" in botAt(1));
  for await (const { lastViews, closedTables, turns } of referee.frames()) {
    for (const last of lastViews) {
      try {
        await botAt(last.tableId.toNumber()).observe!(game.View.decode(last.view));
      } catch (error) {
        console.error(error); // No turn is open, so there is no game to forfeit.
        console.error("The error above came from observe.");
      }
    }
    for (const table of closedTables) bots.delete(table.toNumber());
    if (!turns) continue;

    const timed = turns.timeLeft.length > 0;
    const lap = stopwatch();
    for (let i = 0; i < turns.turnIds.length; i++) {
      const timeLeft = timed ? turns.timeLeft[i] : Infinity;
      const turn = new Turn(turns.seeds[i], turns.tableIds[i].toNumber(), turns.moveTime, timeLeft);
      try {
        let move = botAt(turn.table).choose(game.View.decode(turns.views[i]), turn);
        if (move instanceof Promise) move = await move;
        if (!(move instanceof game.Move)) {
          throw new TypeError(
            `a bot must return one of view.legalMoves or a move in a range, not ${inspect(move)}`,
          );
        }
        const encoded = game.Move.encode(move).finish();
        referee.answer(turns.turnIds[i], encoded, turn.note, timed ? lap() : 0);
      } catch (error) {
        console.error(error);
        referee.fail(turns.turnIds[i], inspect(error), timed ? lap() : 0);
      }
    }
    referee.flush();
  }
  process.exit(0);
}

/** Each call of the result gives the seconds since the one before, or since it was made. */
function stopwatch(): () => number {
  let ended = performance.now();
  return () => {
    const began = ended;
    ended = performance.now();
    return (ended - began) / 1000;
  };
}
