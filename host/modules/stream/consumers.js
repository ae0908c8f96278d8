// host/modules/stream/consumers.js: reads the whole of a stream or of any asynchronous iterable.

const { Buffer } = require("buffer");
const { bytesOf } = require("internal/encoding");
const { TextDecoder } = require("internal/web/text");

async function buffer(stream) {
  const parts = [];
  for await (const chunk of stream) parts.push(typeof chunk === "string" ? Buffer.from(chunk) : bytesOf(chunk, "chunk"));
  return Buffer.concat(parts);
}

async function text(stream) {
  const decoder = new TextDecoder();
  let whole = "";
  for await (const chunk of stream) whole += typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

module.exports = {
  buffer,
  text,
  arrayBuffer: async (stream) => (await buffer(stream)).buffer,
  blob: async (stream) => new (require("internal/web/blob").Blob)([await buffer(stream)]),
  bytes: async (stream) => new Uint8Array((await buffer(stream)).buffer),
  json: async (stream) => JSON.parse(await text(stream)),
};
