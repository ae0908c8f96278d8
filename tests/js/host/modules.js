// path, url, fs and assert.
const [path, url, fs, os, assert] = ["path", "url", "fs", "os", "assert"].map(process.getBuiltinModule);

assertEqual([path.join("a", "", "../../b/"), path.resolve("/a", "b", "/c", "../d"), path.relative("/a/b", "/a/c/d"), path.normalize("")],
            ["../b/", "/d", "../c/d", "."]);
assertEqual([path.dirname("/a"), path.basename("a/b.js/", ".js"), path.extname(".rc"), path.format(path.parse("/a/b.c"))], ["/", "b", "", "/a/b.c"]);

const link = new URL("../x y?a=1#h", "HTTPS://u:p@Example.com:443/a/b/c");
link.searchParams.append("b", "é &");
assertEqual(link.href, "https://u:p@example.com/a/x%20y?a=1&b=%C3%A9+%26#h");
assertEqual(url.fileURLToPath(url.pathToFileURL("/a #%é")), "/a #%é");
assertEqual(URL.canParse("nothing"), false);

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hunch-"));
try {
  fs.mkdirSync(`${folder}/a/b`, { recursive: true });
  fs.writeFileSync(`${folder}/a/é.txt`, "one");
  fs.appendFileSync(`${folder}/a/é.txt`, Buffer.from("two"));
  assertEqual(fs.readFileSync(url.pathToFileURL(`${folder}/a/é.txt`), "utf8"), "onetwo");
  assertEqual(fs.readdirSync(`${folder}/a`, { withFileTypes: true }).map((entry) => entry.isDirectory()), [true, false]);
  assertEqual(fs.statSync(`${folder}/a/é.txt`).size, 6);
  assertEqual(assertThrows(Error, () => fs.readFileSync(`${folder}/none`)).message, `ENOENT: no such file or directory, open '${folder}/none'`);
} finally {
  fs.rmSync(folder, { recursive: true });
}
assertEqual(fs.existsSync(folder), false);

assert.deepStrictEqual(new Set([{ a: [NaN] }, 1]), new Set([1, { a: [NaN] }]));
assert.deepEqual({ a: 1 }, { a: "1" });
assert.throws(() => null.x, { name: "TypeError", message: /null/ });
for (const [left, right] of [[{ a: 1 }, { a: "1" }], [[0], [-0]], [new Map([[1, 2]]), new Map([[1, 3]])], [{}, Object.create(null)], [[,], [undefined]]]) {
  assertThrows(assert.AssertionError, () => assert.deepStrictEqual(left, right));
}
