// runtime/builtins/iterator_helpers.js: the methods of Iterator.prototype.
// A lazy one makes an %IteratorHelper from two closures: `step` gives the next value or %end, and `close` ends early.
// Whatever a callback or the check of an argument throws closes the iterator first.

// A helper's state is 0 before its first step, 1 between steps, 2 while it runs and 3 once it is done.
function IteratorHelper(step, close) {
  %DefinePrivate(this.#state, 0);
  %DefinePrivate(this.#step, step);
  %DefinePrivate(this.#close, close);
}

function helperNext() {
  const state = this.#state;
  if (state === 2) %ThrowTypeError("Generator is already running");
  let value = %end;
  if (state !== 3) {
    this.#state = 2;
    try {
      value = %Call(this.#step, undefined);
    } finally {
      this.#state = value === %end ? 3 : 1;
    }
  }
  const done = value === %end;
  return {value: done ? undefined : value, done};
}

function helperReturn() {
  const state = this.#state;
  if (state === 2) %ThrowTypeError("Generator is already running");
  if (state !== 3) {
    this.#state = state === 0 ? 3 : 2;
    try {
      %Call(this.#close, undefined);
    } finally {
      this.#state = 3;
    }
  }
  return {value: undefined, done: true};
}

function requireIterator(iterator) {
  if (!%IsObject(iterator)) %ThrowTypeError("An iterator helper was called on a non-object");
  return iterator;
}

// Gives the iterator's `next`.
function beginWithCallback(iterator, callback) {
  %RequireIterator(iterator);
  try {
    if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  } catch (error) {
    %CloseAndThrow(iterator, error);
  }
  return iterator.next;
}

function toLimit(limit) {
  const number = +limit;
  if (!(number > -1) || (number > 2 ** 53 - 1 && number !== 1 / 0)) %ThrowRangeError(`${number} is not a valid count`);
  return %ToIntegerOrInfinity(number);
}

function checkSize(size) {
  if (typeof size !== "number" || size % 1 !== 0) %ThrowTypeError("The size must be an integer");
  if (size < 1 || size > 2 ** 32 - 1) %ThrowRangeError(`${size} is not a valid size`);
}

// Steps without reading the value. Says whether the iterator is done.
function skip(iterator, next) {
  const result = %Call(next, iterator);
  if (!%IsObject(result)) %ThrowNotAnObject(result);
  return !!result.done;
}

// Closes the iterators that are not undefined, last first. The first error wins; `failure` is one so far, or %end.
function closeAll(iterators, failure) {
  for (let i = iterators.length - 1; i >= 0; i--) {
    try {
      if (iterators[i] !== undefined) %Close(iterators[i]);
    } catch (error) {
      if (failure === %end) failure = error;
    }
  }
  if (failure !== %end) throw failure;
}

function map(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  return new %IteratorHelper(() => {
    const value = %Step(iterator, next);
    if (value === %end) return value;
    try {
      return callback(value, index++);
    } catch (error) {
      %CloseAndThrow(iterator, error);
    }
  }, () => %Close(iterator));
}

function filter(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  return new %IteratorHelper(() => {
    for (let value; (value = %Step(iterator, next)) !== %end;) {
      try {
        if (callback(value, index++)) return value;
      } catch (error) {
        %CloseAndThrow(iterator, error);
      }
    }
    return %end;
  }, () => %Close(iterator));
}

function take(count) {
  const iterator = %RequireIterator(this);
  try {
    count = %ToLimit(count);
  } catch (error) {
    %CloseAndThrow(iterator, error);
  }
  const next = iterator.next;
  return new %IteratorHelper(() => {
    if (count-- > 0) return %Step(iterator, next);
    %Close(iterator);
    return %end;
  }, () => %Close(iterator));
}

function drop(count) {
  const iterator = %RequireIterator(this);
  try {
    count = %ToLimit(count);
  } catch (error) {
    %CloseAndThrow(iterator, error);
  }
  const next = iterator.next;
  return new %IteratorHelper(() => {
    for (; count > 0; count--) {
      if (%Skip(iterator, next)) return %end;
    }
    return %Step(iterator, next);
  }, () => %Close(iterator));
}

function flatMap(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  let inner, innerNext;
  const step = () => {
    for (;;) {
      const value = inner === undefined ? %Step(iterator, next) : undefined;
      if (value === %end) return value;
      try {
        if (inner === undefined) {
          inner = %GetFlattenable(callback(value, index++), false);
          innerNext = inner.next;
        }
        const item = %Step(inner, innerNext);
        if (item !== %end) return item;
        inner = undefined;
      } catch (error) {
        %CloseAndThrow(iterator, error);
      }
    }
  };
  return new %IteratorHelper(step, () => %CloseAll([iterator, inner], %end));
}

function chunks(size) {
  const iterator = %RequireIterator(this);
  try {
    %CheckSize(size);
  } catch (error) {
    %CloseAndThrow(iterator, error);
  }
  const next = iterator.next;
  let isExhausted = false;
  const step = () => {
    const chunk = [];
    while (!isExhausted && chunk.length < size) {
      const value = %Step(iterator, next);
      if (value === %end) isExhausted = true;
      else %DefineKeyed(chunk, chunk.length, value);
    }
    return chunk.length > 0 ? chunk : %end;
  };
  return new %IteratorHelper(step, () => isExhausted || %Close(iterator));
}

function windows(size, undersized) {
  const iterator = %RequireIterator(this);
  try {
    %CheckSize(size);
    if (undersized !== undefined && undersized !== "only-full" && undersized !== "allow-partial") {
      %ThrowTypeError('undersized must be "only-full" or "allow-partial"');
    }
  } catch (error) {
    %CloseAndThrow(iterator, error);
  }
  const next = iterator.next;
  const ring = [];
  let count = 0, isExhausted = false;
  const step = () => {
    if (isExhausted) return %end;
    do {
      const value = %Step(iterator, next);
      if (value === %end) {
        isExhausted = true;
        return undersized === "allow-partial" && count > 0 && count < size ? ring : %end;
      }
      %DefineKeyed(ring, count++ % size, value);
    } while (count < size);
    const window = [];
    for (let i = 0; i < size; i++) %DefineKeyed(window, i, ring[(count + i) % size]);
    return window;
  };
  return new %IteratorHelper(step, () => isExhausted || %Close(iterator));
}

function reduce(callback, total) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  if (arguments.length < 2) {
    total = %Step(iterator, next);
    if (total === %end) %ThrowTypeError("Reduce of a done iterator with no initial value");
    index = 1;
  }
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    try {
      total = callback(total, value, index++);
    } catch (error) {
      %CloseAndThrow(iterator, error);
    }
  }
  return total;
}

function toArray() {
  const iterator = %RequireIterator(this);
  const next = iterator.next;
  const result = [];
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    %DefineKeyed(result, result.length, value);
  }
  return result;
}

function forEach(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    try {
      callback(value, index++);
    } catch (error) {
      %CloseAndThrow(iterator, error);
    }
  }
}

function some(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    try {
      if (!callback(value, index++)) continue;
    } catch (error) {
      %CloseAndThrow(iterator, error);
    }
    %Close(iterator);
    return true;
  }
  return false;
}

function every(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    try {
      if (callback(value, index++)) continue;
    } catch (error) {
      %CloseAndThrow(iterator, error);
    }
    %Close(iterator);
    return false;
  }
  return true;
}

function find(callback) {
  const iterator = this;
  const next = %BeginWithCallback(iterator, callback);
  let index = 0;
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    try {
      if (!callback(value, index++)) continue;
    } catch (error) {
      %CloseAndThrow(iterator, error);
    }
    %Close(iterator);
    return value;
  }
  return undefined;
}

function includes(wanted, skipped = 0) {
  const iterator = %RequireIterator(this);
  try {
    if (typeof skipped !== "number" || %ToIntegerOrInfinity(skipped) !== skipped) {
      %ThrowTypeError("The number of elements to skip must be an integer");
    }
    %ToLimit(skipped);
  } catch (error) {
    %CloseAndThrow(iterator, error);
  }
  const next = iterator.next;
  for (let value; (value = %Step(iterator, next)) !== %end;) {
    if (skipped-- > 0) continue;
    if (value !== wanted && (value === value || wanted === wanted)) continue;
    %Close(iterator);
    return true;
  }
  return false;
}
