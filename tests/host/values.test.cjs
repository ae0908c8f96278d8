// The modules that only compute.
const assert = require("node:assert/strict");
const crypto = require("node:crypto");
const path = require("node:path");
const querystring = require("node:querystring");
const { StringDecoder } = require("node:string_decoder");
const { test } = require("node:test");
const url = require("node:url");
const util = require("node:util");
const vm = require("node:vm");

test("digests match the standards' own examples", async () => {
  assert.match(crypto.createHash("sha256").update("a").copy().update("bc").digest("hex"), /^ba7816bf8f01cfea.*f20015ad$/);
  assert.equal(crypto.createHmac("md5", "Jefe").update("what do ya want for nothing?").digest("hex"), "750c783e6ab0b503eaa86e310a5db738");
  assert.equal(crypto.createHmac("md5", "").digest("hex"), "74e6f7298a9c2d168935f58c001bad88");
  assert.equal((await util.promisify(crypto.pbkdf2)("password", "salt", 2, 20, "sha1")).toString("hex"), "ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957");
  assert.match(crypto.scryptSync("", "", 64, { N: 16, r: 1 }).toString("hex"), /^77d6576238657b20/);
  assert.match(Buffer.from(crypto.hkdfSync("sha256", Buffer.alloc(22, 11), "", "", 42)).toString("hex"), /^8da4e775a563c18f.*96c8$/);
  assert.match(Buffer.from(await globalThis.crypto.subtle.digest("SHA-1", Buffer.from("abc"))).toString("hex"), /^a9993e36/);
  assert.match(crypto.randomUUID(), /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  assert.throws(() => crypto.createHash("none"), /not supported/);
});

test("ciphers match the standards, and refuse what was changed", () => {
  const [key, nonce] = [Buffer.alloc(16), Buffer.alloc(12)];
  const sealing = crypto.createCipheriv("aes-128-gcm", key, nonce);
  const sealed = sealing.update(Buffer.alloc(16), undefined, "hex") + sealing.final("hex");
  assert.deepEqual([sealed, sealing.getAuthTag().toString("hex")], ["0388dace60b6a392f328c2b971b2fe78", "ab6e47d42cec13bdf53a67b21257bddf"]);
  const opening = () => crypto.createDecipheriv("aes-128-gcm", key, nonce).setAuthTag(sealing.getAuthTag());
  const sound = opening();
  assert.deepEqual(Buffer.concat([sound.update(sealed, "hex"), sound.final()]), Buffer.alloc(16));
  const changed = opening().setAAD(Buffer.from("more"));
  changed.update(sealed, "hex");
  assert.throws(() => changed.final(), /unable to authenticate/);
  const [padding, unpadding] = [crypto.createCipheriv, crypto.createDecipheriv].map((create) => create("aes-128-cbc", key, key));
  assert.equal(unpadding.update(padding.update("é", "utf8", "base64") + padding.final("base64"), "base64", "utf8") + unpadding.final("utf8"), "é");
  assert.throws(() => crypto.createCipheriv("aes-128-cbc", key, nonce), { code: "ERR_CRYPTO_INVALID_IV" });
});

test("a context shares its object, and nothing else", () => {
  const context = vm.createContext({ given: 1 });
  assert.equal(vm.runInContext("var declared = given + 1; function later() { return added; } assigned = 3; let own = 4; typeof process", context), "undefined");
  context.added = 5;
  assert.deepEqual([context.declared, context.assigned, context.own, context.later()], [2, 3, undefined, 5]);
  assert.deepEqual(Object.keys(context).sort(), ["added", "assigned", "declared", "given", "later"]);
  assert.equal(vm.runInContext("[]", context) instanceof Array, false);
  assert.throws(() => vm.runInNewContext("for (;;);", {}, { timeout: 1 }), { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
  assert.equal(vm.compileFunction("return a + b", ["a"], { contextExtensions: [{ b: 2 }] })(1), 3);
  assert.match(vm.runInThisContext("new Error().stack", { filename: "x.js", lineOffset: 4 }), /x\.js:5:1/);
});

test("URLs are parsed as the standard says", () => {
  const cases = [
    ["HTTP://Bücher.example:80/a/%2e%2E/b c?d'#e`", undefined, "http://xn--bcher-kva.example/b%20c?d%27#e%60"],
    ["http://0x7f.1", undefined, "http://127.0.0.1/"], ["http://[0:0:1:0:0:0:1.2.3.4]", undefined, "http://[0:0:1::102:304]/"],
    ["\\\\b\\c", "https://a/", "https://b/c"], ["https:x", "https://a/b/c", "https://a/b/x"], ["?q", "a://h/p?r#f", "a://h/p?q"],
    ["/..", "file:///C:/a", "file:///C:/"], ["#f", "mailto:a", "mailto:a#f"], ["http://a:b@c@d/", undefined, "http://a:b%40c@d/"],
  ];
  for (const [input, base, href] of cases) assert.equal(new URL(input, base).href, href);
  for (const input of ["http://a:65536", "http://1.2.3.4.5", "http://[1::2::3]", "http://a b", "http://@/", "x"]) assert.equal(URL.canParse(input), false, input);
  assert.equal(Object.assign(new URL("http://a:1/"), { protocol: "wss", host: "b:443x", pathname: "c?", port: "x" }).href, "wss://b/c%3F");
  assert.equal(url.domainToUnicode("xn--bcher-kva.example"), "bücher.example");
  assert.equal(url.resolve("http://a/b/c?q", "../d#e"), "http://a/d#e");
  assert.deepEqual({ ...querystring.parse("a=1&a=%E2%82%AC&b+c=%zz") }, { a: ["1", "€"], "b c": "%zz" });
  assert.equal(require("node:punycode").decode(require("node:punycode").encode("mañana☃")), "mañana☃");
});

test("text is decoded across pieces", () => {
  const decoder = new TextDecoder("sjis");
  assert.equal(decoder.decode(Uint8Array.of(0x82), { stream: true }) + decoder.decode(Uint8Array.of(0xa0)), "あ");
  assert.equal(new TextDecoder("latin1").decode(Uint8Array.of(0x80)), "€");
  assert.equal(new TextDecoder("utf-16be").decode(Uint8Array.of(0xfe, 0xff, 0, 97, 0xd8)), "a\ufffd");
  const pieces = new StringDecoder("utf16le");
  assert.deepEqual([pieces.write(Buffer.of(0x3d, 0xd8)), pieces.end(Buffer.of(0, 0xde))], ["", "😀"]);
});

test("a failed assertion shows a diff", () => {
  const messageOf = (action) => { try { action(); } catch (error) { return error.message; } };
  assert.equal(messageOf(() => assert.deepEqual({ a: [1, 2], b: 1 }, { a: [1, 3], b: 1 })),
    "Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n    a: [\n      1,\n+     2\n-     3\n    ],\n    b: 1\n  }\n");
  assert.equal(messageOf(() => assert.equal(1, 2)), "Expected values to be strictly equal:\n\n1 !== 2\n");
  assert.equal(messageOf(() => assert.ok(1 > 2)), "The expression evaluated to a falsy value:\n\n  assert.ok(1 > 2)\n");
  assert.deepEqual(util.diff("abc", "xbcd"), [[1, "a"], [-1, "x"], [0, "b"], [0, "c"], [-1, "d"]]);
  assert.partialDeepStrictEqual({ a: [1, 2, 3], b: 1 }, { a: [1, 3] });
});

test("paths, options and environment files", () => {
  assert.deepEqual([path.win32.join("C:\\a", "..", "b/c"), path.win32.relative("C:\\a\\b", "c:\\A\\d"), path.win32.dirname("C:/a/b")], ["C:\\b\\c", "..\\d", "C:/a"]);
  assert.deepEqual(["a/b/c.js", "a/.b/c.js", "a/c.ts"].map((name) => path.matchesGlob(name, "a/**/*.@(js|mjs)")), [true, false, false]);
  const { values, positionals } = util.parseArgs({ args: ["-vn2", "--", "-x"], allowPositionals: true, options: { v: { type: "boolean" }, number: { type: "string", short: "n" } } });
  assert.deepEqual([{ ...values }, positionals], [{ v: true, number: "2" }, ["-x"]]);
  assert.deepEqual({ ...util.parseEnv('A=1 # note\r\nexport B="x\\ny"') }, { A: "1", B: "x\ny" });
});

test("values come back from V8's format", () => {
  const { deserialize, serialize } = require("node:v8");
  const value = { list: [1, -0, , "€"], big: -(2n ** 70n), map: new Map([[/a/gi, new Set([new Date(5)])]]), bytes: Buffer.from("ab"), error: new TypeError("m") };
  value.self = value;
  assert.deepEqual(deserialize(serialize(value)), value);
  assert.deepEqual(deserialize(Buffer.from("ff0f6f22016141024902542400027b01", "hex")), { a: [1, true] });
  assert.throws(() => deserialize(serialize(value).subarray(0, 20)), /Unable to deserialize/);
});

test("messages are copies", async () => {
  const { port1, port2 } = new MessageChannel();
  const sent = { list: [1] };
  port1.postMessage(sent);
  sent.list.push(2);
  assert.deepEqual(await new Promise((resolve) => port2.once("message", resolve)), { list: [1] });
  port1.close();
});
