// host/modules/internal/child/channel.js: messages between a parent and its child: one line of JSON for each, as in Node.

const { codedError, invalidArgument, missingArguments, unsupported } = require("internal/errors");
const { Pipe } = require("internal/pipe");
const { nextTick } = require("internal/ticks");

// Gives `owner`, which is a ChildProcess or `process`, its `send` and its `message` events.
function attachChannel(owner, pipe) {
  const unheard = []; // Messages that came before any listener.
  let partialLine = "";

  function deliver(message) {
    if (owner.listenerCount("message") === 0) unheard.push(message);
    else owner.emit("message", message, undefined);
  }

  // send(message[, handle[, options]][, callback])
  function send(message, ...rest) {
    const callback = rest.find((value) => typeof value === "function");
    if (message === undefined) throw missingArguments("message");
    if (rest[0] && rest[0] !== callback) throw unsupported("Sending a handle", "network access");
    const line = JSON.stringify(message);
    if (line === undefined) throw invalidArgument("message", "one of type string, object, number, or boolean", message);
    const report = callback ?? ((error) => error && owner.emit("error", error));
    if (owner.connected) return pipe.write(`${line}\n`, report);
    nextTick(report, codedError(Error, "ERR_IPC_CHANNEL_CLOSED", "Channel closed"));
    return false;
  }

  function disconnect() {
    if (!owner.connected) return void owner.emit("error", codedError(Error, "ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"));
    owner.connected = false;
    pipe.destroySoon();
  }

  pipe.setEncoding("utf8").on("data", (text) => {
    const lines = text.split("\n");
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop();
    for (const line of lines) nextTick(deliver, JSON.parse(line));
  });
  pipe.on("error", () => {}); // The callback of the write hears of it, and then the channel closes.
  pipe.once("close", () => {
    Object.assign(owner, { connected: false, channel: null });
    owner.emit("disconnect");
  });
  owner.on("newListener", (event) => {
    if (event === "message" && unheard.length > 0) nextTick(() => unheard.splice(0).forEach(deliver));
  });
  Object.assign(owner, { connected: true, send, disconnect, channel: { ref: () => void pipe.ref(), unref: () => void pipe.unref() } });
}

// The channel keeps a child running only while it listens.
function connectToParent(process, descriptor) {
  if (native.kindOfDescriptor(descriptor) !== "pipe") return;
  const pipe = new Pipe({ fd: descriptor, allowHalfOpen: false }).unref();
  const isAboutChannel = (event) => event === "message" || event === "disconnect";
  attachChannel(process, pipe);
  process.on("newListener", (event) => isAboutChannel(event) && pipe.ref());
  process.on("removeListener", (event) => {
    if (isAboutChannel(event) && process.listenerCount("message") + process.listenerCount("disconnect") === 0) pipe.unref();
  });
}

module.exports = { attachChannel, connectToParent };
