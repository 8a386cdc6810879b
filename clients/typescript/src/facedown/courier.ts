// The thread that holds the stream. It posts each frame as bytes, and at last why the stream ended.
// It sends what is on the page at intervals too, so that no answer waits behind a slow turn.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import grpc from "@grpc/grpc-js";
import { Page } from "./page.js";

/** Flush, and then go on with a new page, or with a new move time, or as before. */
export type Order = SharedArrayBuffer | number | "flush";

// Twice in the wait that the protocol allows: a twentieth of the limit, and at most 50 ms.
const FLUSHES_PER_MOVE_TIME = 40;
const LONGEST_INTERVAL = 25;

const bot = parentPort!;
const certificate = process.env.FACEDOWN_CERTIFICATE;
const credentials = certificate
  ? grpc.credentials.createSsl(readFileSync(certificate))
  : grpc.credentials.createInsecure();
const client = new grpc.Client(process.env.FACEDOWN_ADDRESS!, credentials, {
  "grpc.max_receive_message_length": -1,
  "grpc.enable_http_proxy": 0,
  "grpc.enable_retries": 0,
  "grpc.enable_channelz": 0,
  "grpc-node.flow_control_window": 4 << 20,
});
const unchanged = (frame: Buffer) => frame;
const stream = client.makeBidiStreamRequest(
  "/facedown.v1.RefereeService/Play",
  unchanged,
  unchanged,
);
stream.on("data", (frame: Buffer) => {
  const own = new Uint8Array(frame);
  bot.postMessage(own, [own.buffer]);
});
stream.on("error", (error: grpc.ServiceError) => bot.postMessage(error.details));
stream.on("end", () => bot.postMessage("the stream ended"));

let page = new Page(workerData);
let timer = setInterval(flush, LONGEST_INTERVAL);

function flush(): void {
  const unsent = page.take();
  if (unsent.length > 0) stream.write(unsent);
}

bot.on("message", (order: Order) => {
  flush();
  if (order instanceof SharedArrayBuffer) page = new Page(order);
  if (typeof order === "number") {
    clearInterval(timer);
    const share = (1000 * order) / FLUSHES_PER_MOVE_TIME;
    timer = setInterval(flush, Math.min(share || Infinity, LONGEST_INTERVAL));
  }
});
