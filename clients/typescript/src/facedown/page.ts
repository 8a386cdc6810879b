// Under the referee's limit on a frame.
const PAGE_BYTES = 1 << 20;

/**
 * Shared memory, to which one thread appends serialized requests while another sends them.
 * Serialized messages concatenate into their merge, so any run of answers is one frame.
 */
export class Page {
  private readonly length: Int32Array;
  private readonly bytes: Uint8Array;
  private taken = 0;

  constructor(readonly memory = new SharedArrayBuffer(PAGE_BYTES)) {
    this.length = new Int32Array(memory, 0, 1);
    this.bytes = new Uint8Array(memory, this.length.byteLength);
  }

  fits(request: Uint8Array): boolean {
    return this.length[0] + request.length <= this.bytes.length;
  }

  append(request: Uint8Array): void {
    this.bytes.set(request, this.length[0]);
    Atomics.add(this.length, 0, request.length);
  }

  /** What has been appended since the last call. */
  take(): Buffer {
    const start = this.taken;
    this.taken = Atomics.load(this.length, 0);
    return Buffer.from(this.bytes.subarray(start, this.taken));
  }
}
