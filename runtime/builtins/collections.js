// runtime/builtins/collections.js: iteration over a Map or a Set, and Map.groupBy.
// %SeekEntry gives the next entry, or -1 at the end, or -2 (OrderedTable::replaced) if the table has a successor.
// A `kind` is an IterationKind.

function mapForEach(callback, thisArg) {
  let table = %MapTable(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let start = 0, index; ; start = index + 1) {
    while ((index = %SeekEntry(table, start)) === -2) {
      start = %IndexInSuccessor(table, start);
      table = %SuccessorTable(table);
    }
    if (index < 0) return;
    const key = %EntryKey(table, index);
    %Call(callback, thisArg, %EntryValue(table, index), key, this);
  }
}

function MapIterator(table, kind) {
  %DefinePrivate(this.#mapTable, table);
  %DefinePrivate(this.#position, 0);
  %DefinePrivate(this.#kind, kind);
}

function mapNext() {
  let table = this.#mapTable, start = this.#position, index, value, done = true;
  if (start >= 0) {
    while ((index = %SeekEntry(table, start)) === -2) {
      start = %IndexInSuccessor(table, start);
      table = %SuccessorTable(table);
    }
    this.#mapTable = table;
    this.#position = index < 0 ? -1 : index + 1;
    if (index >= 0) {
      const kind = this.#kind;
      value = kind === 0 ? %EntryKey(table, index) : %EntryValue(table, index);
      if (kind === 2) value = [%EntryKey(table, index), value];
      done = false;
    }
  }
  return {value, done};
}

function mapKeys() {
  return new %MapIterator(%MapTable(this), 0);
}

function mapValues() {
  return new %MapIterator(%MapTable(this), 1);
}

function mapEntries() {
  return new %MapIterator(%MapTable(this), 2);
}

function setForEach(callback, thisArg) {
  let table = %SetTable(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let start = 0, index; ; start = index + 1) {
    while ((index = %SeekEntry(table, start)) === -2) {
      start = %IndexInSuccessor(table, start);
      table = %SuccessorTable(table);
    }
    if (index < 0) return;
    const key = %EntryKey(table, index);
    %Call(callback, thisArg, key, key, this);
  }
}

function SetIterator(table, kind) {
  %DefinePrivate(this.#setTable, table);
  %DefinePrivate(this.#position, 0);
  %DefinePrivate(this.#kind, kind);
}

function setNext() {
  let table = this.#setTable, start = this.#position, index, value, done = true;
  if (start >= 0) {
    while ((index = %SeekEntry(table, start)) === -2) {
      start = %IndexInSuccessor(table, start);
      table = %SuccessorTable(table);
    }
    this.#setTable = table;
    this.#position = index < 0 ? -1 : index + 1;
    if (index >= 0) {
      const kind = this.#kind;
      value = %EntryKey(table, index);
      if (kind === 2) value = [value, value];
      done = false;
    }
  }
  return {value, done};
}

function setValues() {
  return new %SetIterator(%SetTable(this), 0);
}

function setEntries() {
  return new %SetIterator(%SetTable(this), 2);
}

function groupBy(items, callback) {
  if (items === undefined || items === null) %ThrowTypeError("Map.groupBy called on null or undefined");
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const groups = new %Map();
  let index = 0;
  for (const value of items) {
    const key = callback(value, index++), group = %Call(%mapGet, groups, key);
    if (group === undefined) %Call(%mapSet, groups, key, [value]);
    else %DefineKeyed(group, group.length, value);
  }
  return groups;
}
