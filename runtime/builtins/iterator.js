// runtime/builtins/iterator.js: Iterator.from, and the steps that the other iterator builtins share.

// The next value, or %end.
function step(iterator, next) {
  const result = %Call(next, iterator);
  if (!%IsObject(result)) %ThrowNotAnObject(result);
  return result.done ? %end : result.value;
}

// https://tc39.es/ecma262/#sec-getiteratorflattenable
function getFlattenable(value, acceptsStrings) {
  if (!%IsObject(value) && !(acceptsStrings && typeof value === "string")) %ThrowNotIterable(value);
  const method = %GetMethod(value, %IteratorSymbol());
  const iterator = method === undefined ? value : %Call(method, value);
  if (!%IsObject(iterator)) %ThrowNotAnObject(iterator);
  return iterator;
}

function from(value) {
  const iterator = %GetFlattenable(value, true), next = iterator.next;
  return %IsIterator(iterator) ? iterator : new %IteratorWrapper(iterator, next);
}

function IteratorWrapper(iterator, next) {
  %DefinePrivate(this.#wrapped, iterator);
  %DefinePrivate(this.#next, next);
}

function wrapperReturn() {
  const method = %GetMethod(this.#wrapped, "return");
  return method === undefined ? {value: undefined, done: true} : %Call(method, this.#wrapped);
}

function wrapperNext() {
  return %Call(this.#next, this.#wrapped);
}

function itself() {
  return this;
}

function Iterable(iterator) {
  this.iterator = iterator;
}

function iteratorOfIterable() {
  return this.iterator;
}
