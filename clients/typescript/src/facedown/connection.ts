// A bot's end of the stream that proto/facedown/v1/referee.proto describes.
import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { facedown } from "#messages";
import type { Order } from "./courier.js";
import { Page } from "./page.js";

import protocol = facedown.v1;

type TurnId = protocol.Turns["turnIds"][number];

// In seconds. The referee need not be told of a turn that takes no longer.
const QUICK_TURN = 0.001;
// The referee keeps less than this. Cutting here makes any answer fit on a page.
const LONGEST_NOTE = 200;
const LONGEST_FAILURE = 50_000;

/** A turn blocks this thread, so the stream belongs to another, which reads answers off a page. */
export class Connection {
  private readonly address = process.env.FACEDOWN_ADDRESS;
  private readonly courier: Worker;
  private page = new Page();
  private moveTime = 0;

  constructor(tables: number, observes: boolean) {
    if (!this.address) quit("A bot is started by the referee. Try: facedown check .");
    const workerData = this.page.memory;
    this.courier = new Worker(new URL("courier.js", import.meta.url), { workerData });
    this.write({
      hello: new protocol.Hello({ token: process.env.FACEDOWN_TOKEN, tables, observes }),
    });
    this.flush();
  }

  /** Every frame after the welcome, until the referee ends the stream or goes away. */
  async *frames(): AsyncGenerator<protocol.PlayResponse> {
    let joined = false;
    for await (const [news] of on(this.courier, "message")) {
      if (typeof news === "string") {
        return joined || quit(`Cannot join the referee at ${this.address}: ${news}`);
      }
      const frame = protocol.PlayResponse.decode(Buffer.from(news.buffer));
      if (frame.welcome) {
        if (frame.welcome.game !== "@GAME@")
          quit(`This bot plays @GAME@, not ${frame.welcome.game}.`);
        joined = true;
      }
      if (frame.turns && frame.turns.moveTime !== this.moveTime) {
        this.moveTime = frame.turns.moveTime;
        this.order(this.moveTime);
      }
      yield frame;
    }
  }

  answer(turn: TurnId, move: Uint8Array, note: string, seconds: number): void {
    const answers = new protocol.Answers();
    answers.turnIds = [turn];
    answers.moves = [move];
    if (note) answers.notes = { [turn.toString()]: sendable(String(note), LONGEST_NOTE) };
    if (seconds > QUICK_TURN) answers.seconds = { [turn.toString()]: seconds };
    this.write({ answers });
  }

  fail(turn: TurnId, report: string, seconds: number): void {
    const failure = new protocol.Failure({ message: sendable(report, LONGEST_FAILURE) });
    const failures = { [turn.toString()]: failure };
    const answers = new protocol.Answers({ turnIds: [turn], moves: [Buffer.of()], failures });
    if (seconds > QUICK_TURN) answers.seconds = { [turn.toString()]: seconds };
    this.write({ answers });
  }

  flush(): void {
    this.order("flush");
  }

  private write(request: protocol.PlayRequest.$Properties): void {
    const encoded = protocol.PlayRequest.encode(request as protocol.PlayRequest).finish();
    if (!this.page.fits(encoded)) {
      this.page = new Page();
      this.order(this.page.memory);
    }
    this.page.append(encoded);
  }

  private order(order: Order): void {
    this.courier.postMessage(order);
  }
}

/** The start of `text`, without the lone surrogates that protobuf refuses. */
function sendable(text: string, longest: number): string {
  return Buffer.from(text.slice(0, longest)).toString();
}

function quit(reason: string): never {
  console.error(reason);
  process.exit(1);
}
