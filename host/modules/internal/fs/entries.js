// host/modules/internal/fs/entries.js: the objects that describe a file: Stats and Dirent.

const { constants } = require("internal/fs/arguments");

const typeSymbol = Symbol("type");
const timeNames = ["atime", "mtime", "ctime", "birthtime"];
const typeTests = {
  isFile: constants.S_IFREG, isDirectory: constants.S_IFDIR, isSymbolicLink: constants.S_IFLNK, isFIFO: constants.S_IFIFO,
  isSocket: constants.S_IFSOCK, isBlockDevice: constants.S_IFBLK, isCharacterDevice: constants.S_IFCHR,
};

// Functions, because packages copy their prototypes, and call them without `new`.
function Stats() {}
function BigIntStats() {}

class Dirent {
  constructor(name, mode, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[typeSymbol] = mode & constants.S_IFMT;
  }
}

for (const [name, type] of Object.entries(typeTests)) {
  function testMode() { return (Number(this.mode) & constants.S_IFMT) === type; }
  Stats.prototype[name] = testMode;
  BigIntStats.prototype[name] = testMode;
  Dirent.prototype[name] = function () { return this[typeSymbol] === type; };
}

// Each Date is made when it is first read.
for (const name of timeNames) {
  function set(value) { Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true }); }
  function get() {
    set.call(this, new Date(Math.round(Number(this[`${name}Ms`]))));
    return this[name];
  }
  for (const Type of [Stats, BigIntStats]) Object.defineProperty(Type.prototype, name, { get, set, enumerable: true, configurable: true });
}

function toBigIntStats(numbers) {
  const [dev, mode, nlink, uid, gid, rdev, blksize, inoHigh, inoLow, size, blocks, ...times] = numbers.map(BigInt);
  const stats = Object.assign(new BigIntStats(), { dev, mode, nlink, uid, gid, rdev, blksize, ino: inoHigh * 2n ** 32n + inoLow, size, blocks });
  const nanoseconds = timeNames.map((name, index) => times[2 * index] * 1_000_000_000n + times[2 * index + 1]);
  timeNames.forEach((name, index) => { stats[`${name}Ms`] = nanoseconds[index] / 1_000_000n; });
  timeNames.forEach((name, index) => { stats[`${name}Ns`] = nanoseconds[index]; });
  return stats;
}

// `numbers` is what `native.files.stat` gives. Each time is seconds and nanoseconds.
function toStats(numbers, options) {
  if (options?.bigint) return toBigIntStats(numbers);
  const millisecondsAt = (index) => numbers[index] * 1e3 + numbers[index + 1] / 1e6;
  const stats = new Stats();
  stats.dev = numbers[0];
  stats.mode = numbers[1];
  stats.nlink = numbers[2];
  stats.uid = numbers[3];
  stats.gid = numbers[4];
  stats.rdev = numbers[5];
  stats.blksize = numbers[6];
  stats.ino = numbers[7] * 2 ** 32 + numbers[8];
  stats.size = numbers[9];
  stats.blocks = numbers[10];
  stats.atimeMs = millisecondsAt(11);
  stats.mtimeMs = millisecondsAt(13);
  stats.ctimeMs = millisecondsAt(15);
  stats.birthtimeMs = millisecondsAt(17);
  return stats;
}

const emptyStats = (options) => toStats(new Array(19).fill(0), options);
const isSameFile = (first, second) => first.dev === second?.dev && first.ino === second?.ino;

module.exports = { Dirent, Stats, emptyStats, isSameFile, toStats };
