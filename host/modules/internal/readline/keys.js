// host/modules/internal/readline/keys.js: turns what a terminal sends into `keypress` events.

const { StringDecoder } = require("string_decoder");

const escape = "\x1b";
const keyPattern = /\x1b{1,2}(?:\[\[?[\d;]*[A-Za-z~^$]|O\d?[A-Za-z])|\x1b?[^]/guy;
const unfinishedSequence = /\x1b(?:\[[\d;]*|O)?$/;
const namesByLetter = { A: "up", B: "down", C: "right", D: "left", E: "clear", F: "end", H: "home", P: "f1", Q: "f2", R: "f3", S: "f4", Z: "tab" };
const namesByNumber = {
  1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end", 11: "f1", 12: "f2", 13: "f3",
  14: "f4", 15: "f5", 17: "f6", 18: "f7", 19: "f8", 20: "f9", 21: "f10", 23: "f11", 24: "f12", 200: "paste-start", 201: "paste-end",
};
const namesByCharacter = { "\r": "return", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace", " ": "space", [escape]: "escape" };
const decodedStreams = new WeakSet();

function describeSequence(sequence, [, opening, number, modifiers, ending]) {
  const held = Number(modifiers ?? 1) - 1;
  return {
    sequence,
    name: (ending === "~" ? namesByNumber[number] : namesByLetter[ending]) ?? "undefined",
    ctrl: Boolean(held & 4),
    meta: Boolean(held & 10) || sequence[1] === escape,
    shift: Boolean(held & 1) || ending === "Z",
    code: opening + (ending === "~" ? number : "") + ending,
  };
}

function describeKey(sequence) {
  const parts = /^\x1b+(\[+|O)(\d*)(?:;(\d+))?[\d;]*(.)$/.exec(sequence);
  if (parts) return describeSequence(sequence, parts);
  const meta = sequence[0] === escape;
  const character = meta && sequence.length > 1 ? sequence.slice(1) : sequence;
  const key = { sequence, name: namesByCharacter[character], ctrl: false, meta, shift: false };
  if (key.name !== undefined) return key;
  if (character <= "\x1a") return { ...key, name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true };
  if (/^[\da-z]$/i.test(character)) return { ...key, name: character.toLowerCase(), shift: /[A-Z]/.test(character) };
  return key;
}

function emitKeypressEvents(stream, { escapeCodeTimeout = 500 } = {}) {
  if (decodedStreams.has(stream)) return;
  decodedStreams.add(stream);
  const decoder = new StringDecoder("utf8");
  let held = ""; // What may be the Escape key, or the start of a sequence.
  let timer = null;

  function emitAll(text) {
    for (const [sequence] of text.matchAll(keyPattern)) {
      stream.emit("keypress", sequence[0] === escape ? undefined : sequence, describeKey(sequence));
    }
  }

  function giveUpWaiting() {
    const text = held;
    held = "";
    emitAll(text);
  }

  function onData(chunk) {
    if (stream.listenerCount("keypress") === 0) return void stream.removeListener("data", onData).on("newListener", onNewListener);
    const text = held + decoder.write(chunk);
    held = unfinishedSequence.exec(text)?.[0] ?? "";
    timer?.close();
    if (held !== "") timer = require("timers").setTimeout(giveUpWaiting, escapeCodeTimeout);
    emitAll(text.slice(0, text.length - held.length));
  }

  function onNewListener(event) {
    if (event === "keypress") stream.removeListener("newListener", onNewListener).on("data", onData);
  }

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}

module.exports = { emitKeypressEvents };
