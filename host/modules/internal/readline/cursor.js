// host/modules/internal/readline/cursor.js: the escape sequences that move a terminal's cursor and clear its screen.

const { nextTick } = require("internal/ticks");

function moveAlong(distance, backward, forward) {
  if (!distance) return "";
  return `\x1b[${Math.abs(distance)}${distance < 0 ? backward : forward}`;
}

const sequences = {
  cursorTo: (x, y) => (typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : typeof x === "number" ? `\x1b[${x + 1}G` : ""),
  moveCursor: (dx, dy) => moveAlong(dx, "D", "C") + moveAlong(dy, "A", "B"),
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => "\x1b[0J",
};

function writerOf(sequenceFor) {
  return (stream, ...values) => {
    const callback = values.find((value) => typeof value === "function");
    const sequence = sequenceFor(...values);
    if (stream && sequence !== "") return stream.write(sequence, callback);
    if (callback) nextTick(callback, null);
    return true;
  };
}

module.exports = { sequences };
for (const [name, sequenceFor] of Object.entries(sequences)) module.exports[name] = writerOf(sequenceFor);
