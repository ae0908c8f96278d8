// The fast paths notice every change to RegExp.prototype that a script could observe.
const replace = () => "aa".replace(/a/g, "b");
for (let i = 0; i < 100; i++) assertEqual(replace(), "bb");

const { exec } = RegExp.prototype;
RegExp.prototype.exec = () => null;
assertEqual(replace(), "aa");
RegExp.prototype.exec = exec;
assertEqual(replace(), "bb");

Object.defineProperty(RegExp.prototype, "global", { get: () => false });
assertEqual(replace(), "ba");
