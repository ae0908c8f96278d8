// Node's streams and the web's.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const { Duplex, PassThrough, Readable, Transform, Writable, compose, duplexPair } = require("node:stream");
const { text } = require("node:stream/consumers");
const { finished, pipeline } = require("node:stream/promises");
const { test } = require("node:test");
const zlib = require("node:zlib");

function eventsOf(stream, names) {
  const seen = [];
  for (const name of names) stream.on(name, () => seen.push(name));
  return seen;
}

const sink = (chunks) => new Writable({ objectMode: true, highWaterMark: 1, write(chunk, encoding, done) { setImmediate(done, null, chunks.push(chunk)); } });

test("events come in order", async () => {
  const stream = new PassThrough();
  const seen = eventsOf(stream, ["data", "prefinish", "finish", "end", "close"]);
  stream.end("a");
  await once(stream, "close");
  assert.deepEqual(seen, ["data", "prefinish", "end", "finish", "close"]);
});

test("read takes exact sizes, and whole characters", () => {
  const stream = new Readable({ read() {} });
  for (const part of ["ab", "cd", "e"]) stream.push(part);
  assert.deepEqual([`${stream.read(3)}`, stream.read(3), stream.readableLength], ["abc", null, 2]);
  const decoding = new Readable({ read() {}, encoding: "utf8" });
  for (const byte of Buffer.from("€")) decoding.push(Buffer.of(byte));
  assert.equal(decoding.read(), "€");
});

test("corked writes go together, and a full stream drains", async () => {
  const batches = [];
  const stream = new Writable({ highWaterMark: 2, writev(writes, done) { setImmediate(done, null, batches.push(writes.length)); } });
  stream.cork();
  assert.deepEqual([stream.write("a"), stream.write("b")], [true, false]);
  stream.uncork();
  await once(stream, "drain");
  assert.deepEqual(batches, [2]);
  stream.end().write("late");
  await assert.rejects(finished(stream), { code: "ERR_STREAM_WRITE_AFTER_END" });
});

test("a source stays only a little ahead of a slow sink", async () => {
  const written = [];
  let largestLead = 0;
  function* source() {
    for (let index = 0; index < 500; index++) {
      largestLead = Math.max(largestLead, index - written.length);
      yield index;
    }
  }
  async function* doubled(chunks) {
    for await (const chunk of chunks) yield chunk * 2;
  }
  await pipeline(source, doubled, new PassThrough({ objectMode: true, highWaterMark: 1 }), sink(written));
  assert.deepEqual([written.length, written.at(-1)], [500, 998]);
  assert.ok(largestLead < 20, `${largestLead}`);
});

test("a failure anywhere ends the whole pipeline", async () => {
  const stages = [new Readable({ read() { this.push("a"); } }), new Transform({ transform(chunk, encoding, done) { done(new Error("bad")); } }), sink([])];
  await assert.rejects(pipeline(stages), /bad/);
  assert.deepEqual(stages.map((stage) => stage.destroyed), [true, true, true]);
  await assert.rejects(pipeline(["a"], async function* (chunks) { for await (const chunk of chunks) throw new Error(chunk); }, sink([])), /^Error: a$/);
  await assert.rejects(pipeline(new PassThrough(), sink([]), { signal: AbortSignal.timeout(1) }), { name: "AbortError" }, void setTimeout(() => {}, 50));
  assert.equal(await pipeline(["a", "b"], text), "ab");
});

test("operators, compose and pairs", async () => {
  assert.deepEqual(await Readable.from([1, 2, 3, 4]).map(async (number) => number * 2, { concurrency: 2 }).filter((number) => number > 2).take(2).toArray(), [4, 6]);
  const upper = compose(new PassThrough(), async function* (chunks) { for await (const chunk of chunks) yield `${chunk}`.toUpperCase(); });
  assert.equal(await text(upper.end("ab")), "AB");
  const [near, far] = duplexPair();
  near.end("ping");
  assert.equal(await text(far.end()), "ping");
  assert.ok(new Duplex() instanceof Writable);
});

test("each format comes back whole", async () => {
  const data = Buffer.from("hunch ".repeat(100_000));
  for (const [pack, unpack] of [["gzip", "gunzip"], ["deflate", "unzip"], ["deflateRaw", "inflateRaw"], ["brotliCompress", "brotliDecompress"], ["zstdCompress", "zstdDecompress"]]) {
    const packed = zlib[`${pack}Sync`](data);
    assert.ok(zlib[`${unpack}Sync`](packed).equals(data), pack);
    assert.ok((await require("node:util").promisify(zlib[unpack])(packed)).equals(data), pack);
  }
  assert.equal(await pipeline([data, data], zlib.createGzip(), zlib.createGunzip(), text), `${data}${data}`);
  assert.equal(`${zlib.gunzipSync(Buffer.concat([zlib.gzipSync("a"), zlib.gzipSync("b")]))}`, "ab");
  assert.throws(() => zlib.gunzipSync(zlib.gzipSync(data).subarray(0, 50)), { code: "Z_BUF_ERROR" });
  assert.throws(() => zlib.inflateSync("plain"), { code: "Z_DATA_ERROR", message: "incorrect header check" });
  assert.throws(() => zlib.gunzipSync(zlib.gzipSync(data), { maxOutputLength: 10 }), { code: "ERR_BUFFER_TOO_LARGE" });
  assert.equal(zlib.crc32("hello"), 907060870);
});

test("the web's streams", async () => {
  const bytes = ReadableStream.from(["é", "b"]).pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream("gzip"));
  const [first, second] = bytes.pipeThrough(new DecompressionStream("gzip")).tee();
  assert.deepEqual(await Promise.all([new Response(first).text(), text(Readable.fromWeb(second))]), ["éb", "éb"]);
  const reasons = [];
  const source = new ReadableStream({ pull: (controller) => controller.enqueue(1), cancel: (reason) => void reasons.push(reason) });
  await assert.rejects(source.pipeTo(new WritableStream({ write() { throw "full"; } })), (reason) => reason === "full");
  assert.deepEqual(reasons, ["full"]);
  const { value } = await new Blob(["abc"]).stream().getReader({ mode: "byob" }).read(new Uint8Array(2));
  assert.deepEqual([...value], [97, 98]);
});
