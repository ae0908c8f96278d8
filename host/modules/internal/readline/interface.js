// host/modules/internal/readline/interface.js: reads a stream line by line, and asks questions.

const EventEmitter = require("events");
const { requireInteger, requireType, whenAborted } = require("internal/checks");
const { AbortError, codedError, invalidArgument } = require("internal/errors");
const { defineHidden, inherit } = require("internal/properties");
const { nextTick } = require("internal/ticks");
const { StringDecoder } = require("string_decoder");

const inner = Symbol("inner");
const lineEnding = /\r\n|[\r\n\u2028\u2029]/;

// Interface(options) or Interface(input, output, completer, terminal). Old code calls it without `new`.
function Interface(first, output, completer, terminal) {
  if (!(this instanceof Interface)) return new Interface(first, output, completer, terminal);
  const options = first?.input ? first : { input: first, output, completer, terminal };
  if (typeof options.input?.on !== "function") throw invalidArgument("input", "an instance of Readable", options.input);
  if (options.completer !== undefined) requireType("completer", "function", options.completer);
  EventEmitter.call(this);
  Object.assign(this, {
    input: options.input, output: options.output, completer: options.completer,
    terminal: Boolean(options.terminal ?? options.output?.isTTY),
    line: "", cursor: 0, paused: false, closed: false,
    history: options.history ?? [], historyIndex: -1, historySize: requireInteger("historySize", options.historySize ?? 30, 0),
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates), tabSize: options.tabSize ?? 8,
    crlfDelay: Math.max(options.crlfDelay ?? 0, 100), escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
  });
  defineHidden(this, inner, { prompt: options.prompt ?? "> ", decoder: new StringDecoder(), partial: "", returnTime: -Infinity, question: null, editor: null });
  listen(this);
  if (options.signal?.aborted) nextTick(() => this.close());
  this.once("close", whenAborted(options.signal, () => this.close()));
}

function listen(reader) {
  const { input, output } = reader;
  const links = [[input, "error", (error) => reader.emit("error", error)], [input, "end", () => onEnd(reader)]];
  if (reader.terminal) {
    require("internal/readline/keys").emitKeypressEvents(input, reader);
    links.push([input, "keypress", (text, key) => editorOf(reader).press(text, key)]);
    if (output) links.push([output, "resize", () => editorOf(reader).redraw()]);
    input.setRawMode?.(true);
  } else {
    links.push([input, "data", (chunk) => receive(reader, chunk)]);
  }
  for (const [emitter, event, listener] of links) emitter.on(event, listener);
  reader.once("close", () => links.forEach(([emitter, event, listener]) => emitter.removeListener(event, listener)));
  input.resume();
}

function editorOf(reader) {
  reader[inner].editor ??= new (require("internal/readline/editor").Editor)(reader, (line) => {
    remember(reader, line);
    deliver(reader, line);
  });
  return reader[inner].editor;
}

function remember(reader, line) {
  const { history } = reader;
  if (line.trim() === "" || reader.historySize === 0) return;
  if (history[0] !== line) {
    if (reader.removeHistoryDuplicates && history.includes(line)) history.splice(history.indexOf(line), 1);
    history.unshift(line);
    history.length = Math.min(history.length, reader.historySize);
  }
  reader.emit("history", history);
}

function endQuestion(reader) {
  const { question } = reader[inner];
  reader[inner].question = null;
  question.stopWaiting();
  reader.setPrompt(question.earlierPrompt);
  return question;
}

function deliver(reader, line) {
  if (reader[inner].question) endQuestion(reader).onAnswer(line);
  else reader.emit("line", line);
}

function receive(reader, chunk) {
  const state = reader[inner];
  let text = state.decoder.write(chunk);
  if (text === "") return;
  const completesCrLf = text[0] === "\n" && state.returnTime > 0 && native.now() - state.returnTime <= reader.crlfDelay;
  if (completesCrLf) text = text.slice(1);
  const lines = text.split(lineEnding);
  lines[0] = state.partial + lines[0];
  state.partial = lines.pop();
  for (const line of lines) deliver(reader, line);
  state.returnTime = text.endsWith("\r") ? native.now() : -Infinity;
}

function onEnd(reader) {
  const last = reader.terminal ? reader.line : reader[inner].partial + reader[inner].decoder.end();
  if (last !== "") reader.emit("line", last);
  reader.close();
}

function ask(reader, query, signal, onAnswer, onAbort) {
  if (reader.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
  if (signal?.aborted) return onAbort(new AbortError(signal));
  if (reader[inner].question === null) {
    const stopWaiting = whenAborted(signal, (error) => {
      endQuestion(reader);
      if (reader.terminal) editorOf(reader).startNewLine();
      onAbort(error);
    });
    reader[inner].question = { earlierPrompt: reader.getPrompt(), onAnswer, stopWaiting };
    reader.setPrompt(query);
  }
  reader.prompt();
}

inherit(Interface, EventEmitter, {
  get columns() { return this.output?.columns || Infinity; },
  getPrompt() { return this[inner].prompt; },
  setPrompt(prompt) { this[inner].prompt = prompt; },
  getCursorPos() { return editorOf(this).cursorPlace(); },
  clearLine() { editorOf(this).startNewLine(); },
  _writeToOutput(text) { this.output?.write(text); },
  _refreshLine() { editorOf(this).redraw(); },

  prompt(keepsCursor) {
    this.resume();
    if (!this.terminal || require("process").env.TERM === "dumb") return void this._writeToOutput(this.getPrompt());
    if (!keepsCursor) this.cursor = 0;
    this._refreshLine();
  },

  // question(query[, options], callback)
  question(query, options, callback = options) {
    if (typeof callback === "function") ask(this, query, options?.signal, callback, () => {});
  },

  write(text, key) {
    this.resume();
    if (this.terminal) editorOf(this).press(text, key);
    else if (text !== undefined && text !== null) receive(this, text);
  },

  pause() {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  },

  resume() {
    if (!this.paused || this.closed) return this;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this.input.setRawMode?.(false);
    this.closed = true;
    this.emit("close");
  },

  [Symbol.dispose]() { this.close(); },

  [Symbol.asyncIterator]() {
    this[inner].lines ??= require("internal/event_waiting").on(this, "line", { close: ["close"], highWaterMark: 1024 }, ([line]) => line);
    if (this.closed) this[inner].lines.return();
    return this[inner].lines;
  },
});

const askForPromise = (reader, query, options) => new Promise((resolve, reject) => ask(reader, query, options?.signal, resolve, reject));
Interface.prototype.question[Symbol.for("nodejs.util.promisify.custom")] = function (query, options) {
  return askForPromise(this, query, options);
};

module.exports = { Interface, askForPromise };
