import { game, run, type Turn } from "./facedown/index.js";

class Bot {
  seen = 0;

  choose(view: game.View, turn: Turn): game.Move {
    this.seen++;
    while (turn.seed === 0n);
    if (view.seat) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, view.seat);
    if (view.bids.length >= 2) {
      console.log("giving up");
      throw new Error("two bids are too many");
    }
    if (view.seat) {
      turn.note = `${turn.timeLeft}`;
      return new game.Move({ count: 7, face: 6 });
    }
    turn.note = `${this.seen} ${turn.seed} ${turn.table} ${"é".repeat(1000)}`;
    return view.legalMoves[view.bids.length];
  }

  observe = (view: game.View): void => {
    if (view.bids.length >= 2) throw new Error("two bids are too many");
    this.seen += view.seat;
  };
}

await run(Bot);
