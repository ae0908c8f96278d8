// runtime/builtins/array.js: Array.from and Array.fromAsync.

// `for` wants to look the method up itself, so an Iterable hands it an iterator that has been made already.
function from(items, mapper, thisArg) {
  if (mapper === undefined) {
    const copy = %CopyPlainArray(this, items);
    if (copy !== undefined) return copy;
  } else if (!%IsCallable(mapper)) {
    %ThrowNotCallable(mapper);
  }
  if (items === undefined || items === null) %ThrowNotIterable(items);
  const method = items[%IteratorSymbol()];
  let result, index = 0;
  if (method !== undefined && method !== null) {
    if (!%IsCallable(method)) %ThrowNotIterable(items);
    result = %CreateTarget(this);
    for (const value of new %Iterable(%Call(method, items))) {
      %DefineKeyed(result, index, mapper === undefined ? value : %Call(mapper, thisArg, value, index));
      index++;
    }
  } else {
    const object = %ToObject(items), length = %ToLength(object.length);
    result = %CreateTarget(this, length);
    for (; index < length; index++) {
      const value = object[index];
      %DefineKeyed(result, index, mapper === undefined ? value : %Call(mapper, thisArg, value, index));
    }
  }
  result.length = index;
  return result;
}

async function fromAsync(items, mapper, thisArg) {
  if (mapper !== undefined && !%IsCallable(mapper)) %ThrowNotCallable(mapper);
  const asyncMethod = %GetMethod(items, %asyncIteratorSymbol);
  const method = asyncMethod ?? %GetMethod(items, %IteratorSymbol());
  let result, index = 0;
  if (method !== undefined) {
    result = %CreateTarget(this);
    const iterator = %Call(method, items);
    const iterable = asyncMethod ? {[%asyncIteratorSymbol]: () => iterator} : new %Iterable(iterator);
    for await (const value of iterable) {
      %DefineKeyed(result, index, mapper === undefined ? value : await %Call(mapper, thisArg, value, index));
      index++;
    }
  } else {
    const object = %ToObject(items), length = %ToLength(object.length);
    result = %CreateTarget(this, length);
    for (; index < length; index++) {
      const value = await object[index];
      %DefineKeyed(result, index, mapper === undefined ? value : await %Call(mapper, thisArg, value, index));
    }
  }
  result.length = index;
  return result;
}
