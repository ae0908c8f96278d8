// host/modules/internal/terminal.js: the streams of a terminal.

const { requireInteger } = require("internal/checks");
const { systemError } = require("internal/errors");
const { Pipe } = require("internal/pipe");
const { OutputStream } = require("internal/process/output");

const cursor = () => require("internal/readline/cursor");

class ReadStream extends Pipe {
  constructor(fd, options) {
    super({ highWaterMark: 0, ...options, fd: requireInteger("fd", fd, 0), writable: false });
    this.isTTY = true;
    this.isRaw = false;
  }

  setRawMode(mode) {
    const status = native.setRawMode(Pipe.handleOf(this), Boolean(mode));
    if (status < 0) this.emit("error", systemError(status, "setRawMode"));
    else this.isRaw = Boolean(mode);
    return this;
  }
}

// In bits.
function getColorDepth(env = require("process").env) {
  if (env.FORCE_COLOR !== undefined) return { "": 4, 1: 4, true: 4, 2: 8, 3: 24 }[env.FORCE_COLOR] ?? 1;
  if (env.NO_COLOR || env.NODE_DISABLE_COLORS || env.TERM === "dumb") return 1;
  if (env.COLORTERM === "truecolor" || env.COLORTERM === "24bit") return 24;
  if (/256/.test(env.TERM)) return 8;
  return env.TERM || env.COLORTERM ? 4 : 1;
}

class WriteStream extends OutputStream {
  constructor(fd) {
    super(requireInteger("fd", fd, 0));
    this.isTTY = true;
    Object.assign(this, native.terminalSize(fd));
    require("process").on("SIGWINCH", () => this.#noteResize());
  }

  #noteResize() {
    const size = native.terminalSize(this.fd);
    if (size.columns === this.columns && size.rows === this.rows) return;
    Object.assign(this, size);
    this.emit("resize");
  }

  getColorDepth(env) { return getColorDepth(env); }

  hasColors(count = 16, env) {
    return typeof count === "object" ? getColorDepth(count) >= 4 : count <= 2 ** getColorDepth(env);
  }

  getWindowSize() { return [this.columns, this.rows]; }
  cursorTo(x, y, callback) { return cursor().cursorTo(this, x, y, callback); }
  moveCursor(dx, dy, callback) { return cursor().moveCursor(this, dx, dy, callback); }
  clearLine(direction, callback) { return cursor().clearLine(this, direction, callback); }
  clearScreenDown(callback) { return cursor().clearScreenDown(this, callback); }
}

module.exports = { ReadStream, WriteStream, getColorDepth };
