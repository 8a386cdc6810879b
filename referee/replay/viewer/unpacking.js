// Reads what referee/replay/page_views.py wrote.

/** The serialized messages of a packed text. */
async function unpack(text) {
  const deflated = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const stream = deflated.stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
  const messages = [];
  while (reader.hasMore) messages.push(reader.take(reader.fixed(4).getUint32(0)));
  return messages;
}

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get hasMore() {
    return this.at < this.bytes.length;
  }

  take(count) {
    return this.bytes.subarray(this.at, (this.at += count));
  }

  fixed(count) {
    return new DataView(this.take(count).slice().buffer);
  }

  varint() {
    let value = 0n;
    for (let shift = 0n, byte = 128; byte >= 128; shift += 7n) {
      byte = this.bytes[this.at++];
      value |= BigInt(byte & 127) << shift;
    }
    return value;
  }

  delimited() {
    return this.take(Number(this.varint()));
  }
}

const DELIMITED = 2;
const unsigned = (reader) => Number(reader.varint());
const signed = (reader) => Number(BigInt.asIntN(64, reader.varint()));
const zigzag = (reader, value = reader.varint()) => Number((value >> 1n) ^ -(value & 1n));
const NUMBERS = {
  uint32: unsigned,
  uint64: unsigned,
  int32: signed,
  int64: signed,
  sint32: zigzag,
  sint64: zigzag,
  bool: (reader) => reader.varint() !== 0n,
  enum: signed,
  fixed32: (reader) => reader.fixed(4).getUint32(0, true),
  sfixed32: (reader) => reader.fixed(4).getInt32(0, true),
  float: (reader) => Number(reader.fixed(4).getFloat32(0, true).toPrecision(7)),
  fixed64: (reader) => Number(reader.fixed(8).getBigUint64(0, true)),
  sfixed64: (reader) => Number(reader.fixed(8).getBigInt64(0, true)),
  double: (reader) => reader.fixed(8).getFloat64(0, true),
};

/** A message as an object with the field names of its .proto file. */
function decode(schema, bytes, fields = schema[0]) {
  const read = (field, reader) => {
    if (field.type === "message") return decode(schema, reader.delimited(), schema[field.message]);
    if (field.type === "string") return new TextDecoder().decode(reader.delimited());
    if (field.type === "bytes") return [...reader.delimited()];
    const number = NUMBERS[field.type](reader);
    return field.names?.[number] ?? number;
  };

  const message = {};
  for (const field of Object.values(fields)) {
    // Zero bytes read as the default of every type.
    const unset = () => (field.optional ? undefined : read(field, new Reader(new Uint8Array(8))));
    message[field.name] = field.map ? {} : field.repeated ? [] : unset();
  }
  for (const reader = new Reader(bytes); reader.hasMore;) {
    const tag = unsigned(reader);
    const field = fields[tag >>> 3];
    if (field.map) {
      const { key, value } = read(field, reader);
      message[field.name][key] = value;
    } else if (!field.repeated) {
      message[field.name] = read(field, reader);
    } else if (field.type in NUMBERS && (tag & 7) === DELIMITED) {
      const run = new Reader(reader.delimited());
      while (run.hasMore) message[field.name].push(read(field, run));
    } else {
      message[field.name].push(read(field, reader));
    }
  }
  return message;
}
