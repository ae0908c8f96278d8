// fs: an argument that is missing or wrong changes no file, and paths mean what they do to the kernel.
const [fs, os] = ["fs", "os"].map(process.getBuiltinModule);
const root = fs.mkdtempSync(`${os.tmpdir()}/hunch-`);

// Runs `test` in a new folder, with a descriptor that is open on `file`, after its third byte.
function inFolder(test) {
  process.chdir(fs.mkdtempSync(`${root}/`));
  fs.writeFileSync("file", "hello", { mode: 0o600 });
  fs.mkdirSync("folder/inner", { recursive: true });
  fs.writeFileSync("folder/other", "other", { mode: 0o700 });
  fs.symlinkSync("folder/inner", "link");
  const descriptor = fs.openSync("file", "r+");
  fs.readSync(descriptor, Buffer.alloc(3));
  test(descriptor);
  fs.closeSync(descriptor);
}

const textOf = (path) => fs.readFileSync(path, "utf8");
const permissionsOf = (path) => fs.statSync(path).mode & 0o777;
const bytes = Buffer.from("ab");

const refused = {
  ERR_INVALID_ARG_TYPE: [
    () => fs.writeFileSync("file"),
    () => fs.writeFileSync("file", "x", true),
    () => fs.writeFileSync("file", "x", { mode: {} }),
    () => fs.writeFileSync("file", "x", { flush: 1 }),
    () => fs.truncateSync("file", null),
    () => fs.truncateSync("file", "2"),
    () => fs.chmodSync("file"),
    () => fs.chmodSync("file", null),
    () => fs.copyFileSync("folder/other", "file", { overwrite: false }),
    () => fs.rmSync("folder", { recursive: "false" }),
    () => fs.rmSync("file", { force: 1 }),
    () => fs.rmSync("file", "dry run"),
    () => fs.mkdirSync("a/b", { recursive: "no" }),
    () => fs.closeSync(),
    (descriptor) => fs.writeSync(String(descriptor), bytes),
    (descriptor) => fs.writeSync(descriptor, bytes, "1"),
    (descriptor) => fs.readSync(descriptor, "ab"),
  ],
  ERR_INVALID_ARG_VALUE: [
    () => fs.writeFileSync("file", bytes, "a"),
    () => fs.writeFileSync("file", "x", { flag: ["w"] }),
    () => fs.writeFileSync("file", "x", { mode: "rw" }),
    () => fs.openSync("file", "w", "648"),
    () => fs.chmodSync("file", "u+x"),
    () => fs.unlinkSync(Buffer.from("file\0.old")),
  ],
  ERR_OUT_OF_RANGE: [
    () => fs.truncateSync("file", NaN),
    () => fs.truncateSync("file", 0.5),
    () => fs.chmodSync("file", NaN),
    () => fs.writeFileSync("file", "x", { flag: 577.5 }),
    () => fs.copyFileSync("folder/other", "file", NaN),
    (descriptor) => fs.writeSync(descriptor, bytes, -1),
    (descriptor) => fs.writeSync(descriptor, bytes, 0, -1),
    (descriptor) => fs.writeSync(descriptor, bytes, 1, 2),
    (descriptor) => fs.readSync(descriptor, Buffer.alloc(8), -2, 2, 0),
  ],
  EEXIST: [() => fs.copyFileSync("folder/other", "file", fs.constants.COPYFILE_EXCL), () => fs.mkdirSync("file", { recursive: true })],
  EINVAL: [() => fs.rmSync("folder/.", { recursive: true })],
  EISDIR: [() => fs.copyFileSync("folder", "file")],
  ENOENT: [() => fs.copyFileSync("none", "file"), () => fs.mkdirSync("", { recursive: true })],
  ENOTDIR: [() => fs.rmSync("link/", { recursive: true }), () => fs.mkdirSync("file/a/b", { recursive: true })],
};

const contentsAfter = [
  ["hellox", () => fs.appendFileSync("file", "x", { flag: undefined })],
  ["hellox", () => fs.appendFileSync("file", "x", { flag: null })],
  ["hellox", () => fs.appendFileSync("file", "78", Object.create({ encoding: "hex" }))],
  ["x", () => fs.writeFileSync("file", "x", { flag: null, flush: true })],
  ["hello", () => fs.copyFileSync("file", "./file")],
  ["hablo", (descriptor) => fs.writeSync(descriptor, "ab", 1)],
  ["hablo", (descriptor) => fs.writeSync(descriptor, "6162", 1n, "hex")],
  ["hablo", (descriptor) => fs.writeSync(descriptor, bytes, { position: 1 })],
  ["hbllo", (descriptor) => fs.writeSync(descriptor, bytes, 1, 1, 1)],
  ["helab", (descriptor) => fs.writeSync(descriptor, "ab", "utf8")],
  ["helab", (descriptor) => fs.writeSync(descriptor, bytes, 0, 2, NaN)],
  ["helab", (descriptor) => fs.writeSync(descriptor, bytes, 0, 2, false)],
];

try {
  for (const [code, calls] of Object.entries(refused)) {
    for (const call of calls) {
      inFolder((descriptor) => {
        assertEqual(assertThrows(Error, () => call(descriptor), `${call}`).code, code, `${call}`);
        assertEqual([textOf("file"), permissionsOf("file"), fs.readdirSync("folder")], ["hello", 0o600, ["inner", "other"]], `${call}`);
      });
    }
  }
  for (const [contents, call] of contentsAfter) {
    inFolder((descriptor) => {
      call(descriptor);
      assertEqual(textOf("file"), contents, `${call}`);
    });
  }

  inFolder(() => {
    fs.copyFileSync("folder/other", "file");
    assertEqual([textOf("file"), permissionsOf("file")], ["other", 0o700]);
  });

  inFolder(() => {
    assertEqual(fs.mkdirSync("a/b/", { recursive: true }), "a");
    assertEqual(fs.mkdirSync("a/b", { recursive: true }), undefined);
    assertEqual(fs.mkdirSync("link/../made", { recursive: true }), "link/../made");
    assertEqual([fs.existsSync("folder/made"), fs.existsSync("made")], [true, false]);
  });

  inFolder(() => {
    fs.symlinkSync("..", "folder/inner/up");
    assertEqual(fs.readdirSync("folder", { recursive: true }), ["inner", "other", "inner/up"]);
    assertTrue(fs.readdirSync(".", { recursive: true }).includes("link/up/other"));
    fs.rmSync("link", { recursive: true });
    assertEqual(fs.readdirSync("folder/inner"), ["up"]);
  });

  // Names that are not UTF-8 stay apart.
  inFolder(() => {
    const pathOf = (name) => Buffer.from(`folder/inner/${name}`, "latin1");
    for (const name of ["è", "é"]) fs.writeFileSync(pathOf(name), name);
    assertEqual(textOf(pathOf("è")), "è");
    assertEqual(fs.readdirSync("link", "latin1").sort(), ["è", "é"]);
    fs.rmSync("folder", { recursive: true });
    assertEqual(fs.existsSync("folder"), false);
  });
} finally {
  process.chdir("/");
  fs.rmSync(root, { recursive: true });
}
