// host/modules/internal/readline/editor.js: edits a line at a terminal. The text and the cursor are the interface's own
// `line` and `cursor`, which programs read and set.

const { widthOf, withoutColors } = require("internal/inspect");
const { sequences } = require("internal/readline/cursor");

const lengthOfMatch = (pattern, text) => pattern.exec(text)?.[0].length ?? 0;

const actionsByKey = {
  return: "submit", enter: "submit", backspace: "deleteLeft", delete: "deleteRight", left: "left", right: "right",
  home: "home", end: "end", up: "older", down: "newer", tab: "complete",
  "ctrl+a": "home", "ctrl+e": "end", "ctrl+b": "left", "ctrl+f": "right", "ctrl+p": "older", "ctrl+n": "newer",
  "ctrl+c": "interrupt", "ctrl+d": "deleteOrClose", "ctrl+z": "suspend", "ctrl+l": "clearScreen", "ctrl+y": "paste",
  "ctrl+u": "cutToStart", "ctrl+k": "cutToEnd", "ctrl+w": "cutWordLeft", "meta+backspace": "cutWordLeft",
  "meta+d": "cutWordRight", "ctrl+delete": "cutWordRight",
  "meta+b": "wordLeft", "ctrl+left": "wordLeft", "meta+f": "wordRight", "ctrl+right": "wordRight",
};

class Editor {
  #owner;
  #submitLine;
  #cursorRow = 0; // On the screen, from the prompt's first.
  #clipboard = "";
  #draft = ""; // What was typed before going into the history.
  #previousKey = null;

  constructor(owner, submitLine) {
    this.#owner = owner;
    this.#submitLine = submitLine;
  }

  get #before() { return this.#owner.line.slice(0, this.#owner.cursor); }
  get #after() { return this.#owner.line.slice(this.#owner.cursor); }
  get #characterLeft() { return lengthOfMatch(/[^]$/u, this.#before.slice(-2)); }
  get #characterRight() { return lengthOfMatch(/^[^]/u, this.#after); }
  get #wordLeft() { return lengthOfMatch(/^\s*(?:\w+|[^\w\s]+)?/, this.#before.split("").reverse().join("")); }
  get #wordRight() { return lengthOfMatch(/^(?:\s+|\w+|[^\w\s]+)\s*/, this.#after); }

  #show(text) { this.#owner._writeToOutput(text); }
  #control(text) { if (text !== "") this.#owner.output?.write(text); }

  // Where the cursor is after `text` has been written from the start of a row.
  placeAfter(text) {
    const { columns, tabSize } = this.#owner;
    let rows = 0;
    let cols = 0;
    for (const character of withoutColors(text)) {
      const width = character === "\t" ? tabSize - (cols % tabSize) : widthOf(character);
      if (character === "\n" || cols + width > columns) {
        rows++;
        cols = 0;
      }
      if (character !== "\n") cols += width;
    }
    return cols >= columns ? { cols: 0, rows: rows + 1 } : { cols, rows };
  }

  cursorPlace() { return this.placeAfter(this.#owner.getPrompt() + this.#before); }

  redraw() {
    const text = this.#owner.getPrompt() + this.#owner.line;
    const end = this.placeAfter(text);
    const cursor = this.cursorPlace();
    this.#control(sequences.moveCursor(0, -this.#cursorRow) + sequences.cursorTo(0) + sequences.clearScreenDown());
    this.#show(text);
    if (end.cols === 0 && end.rows > 0) this.#show(" "); // A terminal wraps only when more comes.
    this.#control(sequences.cursorTo(cursor.cols) + sequences.moveCursor(0, cursor.rows - end.rows));
    this.#cursorRow = cursor.rows;
  }

  #replace(before, after) {
    Object.assign(this.#owner, { line: before + after, cursor: before.length });
    this.redraw();
  }

  #moveBy(distance) {
    const from = this.cursorPlace();
    this.#owner.cursor += distance;
    const to = this.cursorPlace();
    this.#control(sequences.moveCursor(to.cols - from.cols, to.rows - from.rows));
    this.#cursorRow = to.rows;
  }

  #delete(leftCount, rightCount) {
    const { line, cursor } = this.#owner;
    if (leftCount + rightCount > 0) this.#replace(line.slice(0, cursor - leftCount), line.slice(cursor + rightCount));
    return line.slice(cursor - leftCount, cursor + rightCount);
  }

  #insert(text) {
    if (this.#after !== "") return this.#replace(this.#before + text, this.#after);
    this.#owner.line += text;
    this.#owner.cursor = this.#owner.line.length;
    if (this.#owner.columns !== Infinity && this.cursorPlace().rows !== this.#cursorRow) this.redraw();
    else this.#show(text);
  }

  #recall(step) {
    const owner = this.#owner;
    const index = owner.historyIndex + step;
    if (index < -1 || index >= owner.history.length) return;
    if (owner.historyIndex === -1) this.#draft = owner.line;
    owner.historyIndex = index;
    this.#replace(index === -1 ? this.#draft : owner.history[index], "");
  }

  #offer([choices, typed], listsChoices) {
    const candidates = choices.filter((choice) => choice !== "");
    if (candidates.length === 0) return;
    let shared = candidates[0];
    while (!candidates.every((choice) => choice.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length > typed.length) return this.#replace(this.#before.slice(0, this.#before.length - typed.length) + shared, this.#after);
    if (!listsChoices) return;
    this.#show(`\r\n${candidates.join("  ")}\r\n`);
    this.#cursorRow = 0;
    this.redraw();
  }

  startNewLine() {
    this.#moveBy(this.#after.length);
    this.#show("\r\n");
    Object.assign(this.#owner, { line: "", cursor: 0, historyIndex: -1 });
    this.#cursorRow = 0;
  }

  press(text, key) {
    const name = `${key?.ctrl ? "ctrl+" : key?.meta ? "meta+" : ""}${key?.name}`;
    const isSecondHalfOfCrLf = name === "enter" && this.#previousKey === "return";
    if (isSecondHalfOfCrLf) this.#previousKey = null;
    else if (Object.hasOwn(actionsByKey, name)) this[actionsByKey[name]]();
    else if (typeof text === "string" && !key?.ctrl && !key?.meta) this.#type(text);
    if (!isSecondHalfOfCrLf) this.#previousKey = name;
  }

  #type(text) {
    for (const [index, part] of text.split(/\r\n|\r|\n/).entries()) {
      if (index > 0) this.submit();
      if (part !== "") this.#insert(part);
    }
  }

  submit() {
    const { line } = this.#owner;
    this.startNewLine();
    this.#submitLine(line);
  }

  complete() {
    const { completer } = this.#owner;
    const listsChoices = this.#previousKey === "tab";
    if (!completer) return this.#insert("\t");
    if (completer.length === 2) return completer(this.#before, (error, result) => error || this.#offer(result, listsChoices));
    const result = completer(this.#before);
    if (typeof result?.then === "function") result.then((settled) => this.#offer(settled, listsChoices));
    else this.#offer(result, listsChoices);
  }

  suspend() {
    const process = require("process");
    if (this.#owner.emit("SIGTSTP")) return;
    this.#owner.input.setRawMode?.(false);
    process.kill(process.pid, "SIGTSTP");
    this.#owner.input.setRawMode?.(true);
    this.#owner.emit("SIGCONT");
    this.redraw();
  }

  clearScreen() {
    this.#control(sequences.cursorTo(0, 0));
    this.#cursorRow = 0;
    this.redraw();
  }

  interrupt() { if (!this.#owner.emit("SIGINT")) this.#owner.close(); }
  deleteOrClose() { return this.#owner.line === "" ? this.#owner.close() : this.deleteRight(); }
  deleteLeft() { this.#delete(this.#characterLeft, 0); }
  deleteRight() { this.#delete(0, this.#characterRight); }
  cutToStart() { this.#clipboard = this.#delete(this.#before.length, 0); }
  cutToEnd() { this.#clipboard = this.#delete(0, this.#after.length); }
  cutWordLeft() { this.#clipboard = this.#delete(this.#wordLeft, 0); }
  cutWordRight() { this.#clipboard = this.#delete(0, this.#wordRight); }
  paste() { this.#insert(this.#clipboard); }
  left() { this.#moveBy(-this.#characterLeft); }
  right() { this.#moveBy(this.#characterRight); }
  wordLeft() { this.#moveBy(-this.#wordLeft); }
  wordRight() { this.#moveBy(this.#wordRight); }
  home() { this.#moveBy(-this.#before.length); }
  end() { this.#moveBy(this.#after.length); }
  older() { this.#recall(1); }
  newer() { this.#recall(-1); }
}

module.exports = { Editor };
