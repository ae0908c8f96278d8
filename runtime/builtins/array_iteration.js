// runtime/builtins/array_iteration.js: the methods of Array.prototype that call back or iterate.
// Typed arrays have functions of their own, so that each kind of array has its own feedback.

function at(index) {
  const object = %ToObject(this), length = %ToLength(object.length);
  let i = typeof index === "number" && (index | 0) === index ? index | 0 : %ToIntegerOrInfinity(index);
  if (i < 0) i += length;
  return i >= 0 && i < length ? object[i] : undefined;
}

function forEach(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in object) %Call(callback, thisArg, object[i], i, object);
  }
}

function some(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in object && %Call(callback, thisArg, object[i], i, object)) return true;
  }
  return false;
}

function every(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in object && !%Call(callback, thisArg, object[i], i, object)) return false;
  }
  return true;
}

function find(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return value;
  }
  return undefined;
}

function findIndex(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return i;
  }
  return -1;
}

function findLast(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return value;
  }
  return undefined;
}

function findLastIndex(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return i;
  }
  return -1;
}

function reduce(callback, total) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = 0;
  if (arguments.length < 2) {
    while (i < length && !(i in object)) i++;
    if (!(i < length)) %ThrowTypeError("Reduce of empty array with no initial value");
    total = object[i++];
  }
  for (; i < length; i++) {
    if (i in object) total = callback(total, object[i], i, object);
  }
  return total;
}

function reduceRight(callback, total) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = length - 1;
  if (arguments.length < 2) {
    while (i >= 0 && !(i in object)) i--;
    if (!(i >= 0)) %ThrowTypeError("Reduce of empty array with no initial value");
    total = object[i--];
  }
  for (; i >= 0; i--) {
    if (i in object) total = callback(total, object[i], i, object);
  }
  return total;
}

// A plain result starts empty, so that it stays packed. No script can see it before it has its length.
function map(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const plain = %PlainSpeciesArray(object, length);
  const result = plain ?? %SpeciesArray(object, length);
  for (let i = 0; i < length; i++) {
    if (i in object) %DefineKeyed(result, i, %Call(callback, thisArg, object[i], i, object));
  }
  if (plain !== undefined && result.length !== length) result.length = length;
  return result;
}

function filter(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const result = %PlainSpeciesArray(object, 0) ?? %SpeciesArray(object, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in object)) continue;
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) %DefineKeyed(result, count++, value);
  }
  return result;
}

function flatMap(callback, thisArg) {
  const object = %ToObject(this), length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const result = %SpeciesArray(object, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in object)) continue;
    const part = %Call(callback, thisArg, object[i], i, object);
    if (%IsArray(part)) {
      for (let j = 0, end = %ToLength(part.length); j < end; j++) {
        if (j in part) %DefineKeyed(result, count++, part[j]);
      }
    } else {
      %DefineKeyed(result, count++, part);
    }
  }
  return result;
}

// `kind` is an IterationKind. create_array_iterator makes the same object from C++.
function ArrayIterator(array, kind, isTyped) {
  %DefinePrivate(this.#array, array);
  %DefinePrivate(this.#index, 0);
  %DefinePrivate(this.#kind, kind);
  %DefinePrivate(this.#isTyped, isTyped);
}

// One object literal for every outcome, so that escape analysis has one allocation to remove.
function next() {
  const array = this.#array, index = this.#index;
  let value, done = true;
  if (index >= 0) {
    if (index < (this.#isTyped ? %Call(%typedArrayLength, array) : %ToLength(array.length))) {
      this.#index = index + 1;
      const kind = this.#kind;
      value = kind === 1 ? array[index] : kind === 0 ? index : [index, array[index]];
      done = false;
    } else {
      if (this.#isTyped) %ValidTypedArrayLength(array);
      this.#index = -1;
    }
  }
  return {value, done};
}

function keys() {
  const object = %ToObject(this);
  return new %ArrayIterator(object, 0, %IsTypedArray(object));
}

function values() {
  const object = %ToObject(this);
  return new %ArrayIterator(object, 1, %IsTypedArray(object));
}

function entries() {
  const object = %ToObject(this);
  return new %ArrayIterator(object, 2, %IsTypedArray(object));
}
