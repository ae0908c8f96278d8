// runtime/builtins/string.js: iteration over a string's code points.

function StringIterator(string) {
  %DefinePrivate(this.#iteratedString, string);
  %DefinePrivate(this.#stringPosition, 0);
}

function iterate() {
  return new %StringIterator(typeof this === "string" ? this : %stringReceiver(this));
}

function next() {
  const string = this.#iteratedString, position = this.#stringPosition, done = position >= string.length;
  let value;
  if (!done) {
    value = string[position];
    this.#stringPosition = position + 1;
    if (%Call(%stringCodePointAt, string, position) > 0xFFFF) value += string[this.#stringPosition++];
  }
  return { value, done };
}
