// `fs` with callbacks, promises and streams, and `readline` on it.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const readline = require("node:readline");
const { PassThrough } = require("node:stream");
const { pipeline } = require("node:stream/promises");
const { test } = require("node:test");
const { promisify } = require("node:util");
const { folderWith } = require("./helpers.cjs");

test("callbacks get results and errors, and a wrong argument throws at once", async (t) => {
  const folder = folderWith(t, { a: "one" });
  assert.equal(await promisify(fs.readFile)(`${folder}/a`, "utf8"), "one");
  await assert.rejects(promisify(fs.rename)(`${folder}/no`, `${folder}/b`), { code: "ENOENT", syscall: "rename", dest: `${folder}/b` });
  assert.throws(() => fs.writeFile(`${folder}/a`, 5, () => {}), { code: "ERR_INVALID_ARG_TYPE" });
  assert.throws(() => fs.stat(folder), { code: "ERR_INVALID_ARG_TYPE" });
  await assert.rejects(fs.promises.writeFile(`${folder}/a`, "two", { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.equal(fs.readFileSync(`${folder}/a`, "utf8"), "one");
});

test("a handle reads and writes at positions", async (t) => {
  const handle = await fs.promises.open(`${folderWith(t)}/a`, "w+");
  await handle.writev([Buffer.from("ab"), Buffer.from("cd")]);
  await handle.write("X", 1);
  const { bytesRead, buffer } = await handle.read({ buffer: Buffer.alloc(8), position: 0 });
  assert.equal(buffer.toString("utf8", 0, bytesRead), "aXcd");
  await handle.utimes(1, 2.5);
  assert.equal((await handle.stat({ bigint: true })).mtimeNs, 2_500_000_000n);
  await handle.close();
  await assert.rejects(handle.stat(), { code: "EBADF" });
});

test("streams copy a range, and report a missing file", async (t) => {
  const folder = folderWith(t, { a: "0123456789" });
  await pipeline(fs.createReadStream(`${folder}/a`, { start: 2, end: 6, highWaterMark: 2 }), fs.createWriteStream(`${folder}/b`));
  assert.equal(fs.readFileSync(`${folder}/b`, "utf8"), "23456");
  assert.equal((await once(fs.createReadStream(`${folder}/no`), "error"))[0].code, "ENOENT");
});

test("cp, glob and opendir", async (t) => {
  const folder = folderWith(t, { "s/a.js": "", "s/.hidden.js": "", "s/in/b.ts": "", "s/in/c.md": "" });
  await fs.promises.cp(`${folder}/s`, `${folder}/t`, { recursive: true, filter: async (from) => !from.endsWith(".md") });
  assert.deepEqual(fs.globSync("t/**/*.{js,ts,md}", { cwd: folder }).sort(), ["t/a.js", "t/in/b.ts"]);
  assert.throws(() => fs.cpSync(`${folder}/s`, `${folder}/s/in/deeper`, { recursive: true }), { code: "ERR_FS_CP_EINVAL" });
  const entries = await Array.fromAsync(await fs.promises.opendir(`${folder}/s/in`));
  assert.deepEqual(entries.map(({ name }) => name).sort(), ["b.ts", "c.md"]);
});

test("watch tells of a change below", async (t) => {
  const folder = folderWith(t, { "in/a": "" });
  const watcher = fs.watch(folder, { recursive: true });
  fs.appendFileSync(`${folder}/in/a`, "more");
  assert.equal((await once(watcher, "change"))[1], "in/a");
  watcher.close();
});

test("lines end in any way, even across chunks", async (t) => {
  const input = fs.createReadStream(`${folderWith(t, { a: "é\r\nb\n\nc" })}/a`, { highWaterMark: 1 });
  assert.deepEqual(await Array.fromAsync(readline.createInterface({ input, crlfDelay: Infinity })), ["é", "b", "", "c"]);
});

test("a line at a terminal can be edited", async () => {
  const input = new PassThrough();
  const reader = readline.promises.createInterface({ input, output: new PassThrough(), terminal: true });
  const answer = reader.question("? ");
  input.write("acx\x7f\x1b[Db\r");
  assert.equal(await answer, "abc");
  assert.deepEqual(reader.history, ["abc"]);
  reader.close();
});
