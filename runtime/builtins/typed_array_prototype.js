// runtime/builtins/typed_array_prototype.js: the methods of typed arrays that call back or iterate.
// Only an array whose length is 0 can be out of bounds, so only then is it validated.

function at(index) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  let i = typeof index === "number" && (index | 0) === index ? index | 0 : %ToIntegerOrInfinity(index);
  if (i < 0) i += length;
  return i >= 0 && i < length ? object[i] : undefined;
}

function forEach(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    %Call(callback, thisArg, object[i], i, object);
  }
}

function some(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, thisArg, object[i], i, object)) return true;
  }
  return false;
}

function every(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (!%Call(callback, thisArg, object[i], i, object)) return false;
  }
  return true;
}

function find(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return value;
  }
  return undefined;
}

function findIndex(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return i;
  }
  return -1;
}

function findLast(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return value;
  }
  return undefined;
}

function findLastIndex(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return i;
  }
  return -1;
}

function reduce(callback, total) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = 0;
  if (arguments.length < 2) {
    if (!(i < length)) %ThrowTypeError("Reduce of empty array with no initial value");
    total = object[i++];
  }
  for (; i < length; i++) {
    total = callback(total, object[i], i, object);
  }
  return total;
}

function reduceRight(callback, total) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = length - 1;
  if (arguments.length < 2) {
    if (!(i >= 0)) %ThrowTypeError("Reduce of empty array with no initial value");
    total = object[i--];
  }
  for (; i >= 0; i--) {
    total = callback(total, object[i], i, object);
  }
  return total;
}

function map(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const result = %TypedSpecies(object, length);
  for (let i = 0; i < length; i++) result[i] = %Call(callback, thisArg, object[i], i, object);
  return result;
}

function filter(callback, thisArg) {
  const object = this, length = %Call(%typedArrayLength, object) || %ValidTypedArrayLength(object);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const kept = [];
  for (let i = 0; i < length; i++) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) %DefineKeyed(kept, kept.length, value);
  }
  const result = %TypedSpecies(object, kept.length);
  for (let i = 0; i < kept.length; i++) result[i] = kept[i];
  return result;
}

function sort(compare) {
  if (compare !== undefined && !%IsCallable(compare)) %ThrowBadComparator();
  const object = this, length = %ValidTypedArrayLength(object);
  if (compare === undefined) return %SortNumbers(object);
  const items = %CollectItems(object, length, false);
  %SortItems(items, compare);
  for (let i = 0; i < length; i++) object[i] = items[i];
  return object;
}

function toSorted(compare) {
  if (compare !== undefined && !%IsCallable(compare)) %ThrowBadComparator();
  const object = %CloneTyped(this), length = %ValidTypedArrayLength(object);
  if (compare === undefined) return %SortNumbers(object);
  const items = %CollectItems(object, length, false);
  %SortItems(items, compare);
  for (let i = 0; i < length; i++) object[i] = items[i];
  return object;
}

function keys() {
  if (%Call(%typedArrayLength, this) === 0) %ValidTypedArrayLength(this);
  return new %ArrayIterator(this, 0, true);
}

function values() {
  if (%Call(%typedArrayLength, this) === 0) %ValidTypedArrayLength(this);
  return new %ArrayIterator(this, 1, true);
}

function entries() {
  if (%Call(%typedArrayLength, this) === 0) %ValidTypedArrayLength(this);
  return new %ArrayIterator(this, 2, true);
}
