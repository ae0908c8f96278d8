// host/modules/internal/process/input.js: `process.stdin`, whose class depends on what the input is.

const { nextTick } = require("internal/ticks");

function createStandardInput() {
  const kind = native.kindOfDescriptor(0);
  if (kind === "file") return require("fs").createReadStream(null, { fd: 0, autoClose: false });
  const { Pipe } = require("internal/pipe");
  const input = kind === "terminal" ? new (require("tty").ReadStream)(0) : new Pipe({ fd: 0, writable: false });
  input.fd = 0;
  // While it is paused it does not read ahead, and so does not keep the program running.
  const isHeld = () => input._readableState.paused && !input._readableState.readableListening;
  input.on("pause", () => nextTick(() => isHeld() && Pipe.stopReading(input)));
  input._read = () => (isHeld() ? Pipe.stopReading(input) : Pipe.prototype._read.call(input));
  return input;
}

module.exports = { createStandardInput };
