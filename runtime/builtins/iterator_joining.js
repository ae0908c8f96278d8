// runtime/builtins/iterator_joining.js: Iterator.concat, zip and zipKeyed.

function concat(...items) {
  const methods = [];
  for (let i = 0; i < items.length; i++) {
    const method = %IsObject(items[i]) ? %GetMethod(items[i], %IteratorSymbol()) : undefined;
    if (method === undefined) %ThrowNotIterable(items[i]);
    %DefineKeyed(methods, i, method);
  }
  let position = 0, iterator, next;
  const step = () => {
    for (; position < items.length; position++, iterator = undefined) {
      if (iterator === undefined) {
        iterator = %Call(methods[position], items[position]);
        if (!%IsObject(iterator)) %ThrowNotAnObject(iterator);
        next = iterator.next;
      }
      const value = %Step(iterator, next);
      if (value !== %end) return value;
    }
    return %end;
  };
  return new %IteratorHelper(step, () => iterator === undefined || %Close(iterator));
}

// What zip and zipKeyed gather. An entry of `open` becomes undefined once that iterator must not be closed.
function startZip(inputs, options) {
  if (!%IsObject(inputs)) %ThrowTypeError("The iterables to zip must be an object");
  if (options !== undefined && !%IsObject(options)) %ThrowTypeError("The options must be an object");
  let mode = options?.mode;
  if (mode === undefined) mode = "shortest";
  if (mode !== "shortest" && mode !== "longest" && mode !== "strict") {
    %ThrowTypeError('mode must be "shortest", "longest" or "strict"');
  }
  const padding = mode === "longest" ? options.padding : undefined;
  if (padding !== undefined && !%IsObject(padding)) %ThrowTypeError("padding must be an object");
  return {mode, padding, open: [], nexts: [], fillers: {__proto__: null}};
}

function addToZip({open, nexts}, input) {
  const iterator = %GetFlattenable(input, false);
  %DefineKeyed(nexts, nexts.length, iterator.next);
  %DefineKeyed(open, open.length, iterator);
}

// `keys` name the results, or are undefined for an array.
function finishZip({mode, open, nexts, fillers}, keys) {
  const count = open.length;
  let remaining = count;
  const advance = (i, step) => {
    const iterator = open[i];
    open[i] = undefined;
    const result = step(iterator, nexts[i]);
    if (result !== (step === %Skip ? true : %end)) open[i] = iterator;
    return result;
  };
  const gather = () => {
    const results = keys === undefined ? [] : {__proto__: null};
    for (let i = 0; i < count; i++) {
      let value = open[i] === undefined ? fillers[i] : advance(i, %Step);
      if (value === %end) {
        for (let other = 1; mode === "strict" && other < count; other++) {
          if (i > 0 || !advance(other, %Skip)) %ThrowTypeError("The zipped iterators have different lengths");
        }
        if (mode !== "longest" || --remaining === 0) return %end;
        value = fillers[i];
      }
      %DefineKeyed(results, keys === undefined ? i : keys[i], value);
    }
    return count > 0 ? results : %end;
  };
  const step = () => {
    let results;
    try {
      results = gather();
    } catch (error) {
      %CloseAll(open, error);
    }
    if (results === %end) %CloseAll(open, %end);
    return results;
  };
  return new %IteratorHelper(step, () => %CloseAll(open, %end));
}

function zip(inputs, options) {
  const zip = %StartZip(inputs, options);
  let isClosed = false;
  try {
    for (const input of inputs) {
      try {
        %AddToZip(zip, input);
      } catch (error) {
        isClosed = true;  // These are closed before the loop closes its own iterator.
        %CloseAll(zip.open, error);
      }
    }
    if (zip.padding !== undefined) {
      const method = %GetMethod(zip.padding, %IteratorSymbol());
      if (method === undefined) %ThrowNotIterable(zip.padding);
      const iterator = %Call(method, zip.padding);
      if (!%IsObject(iterator)) %ThrowNotAnObject(iterator);
      const next = iterator.next;
      let i = 0;
      for (let value; i < zip.open.length && (value = %Step(iterator, next)) !== %end; i++) zip.fillers[i] = value;
      if (i === zip.open.length) %Close(iterator);
    }
  } catch (error) {
    %CloseAll(isClosed ? [] : zip.open, error);
  }
  return %FinishZip(zip, undefined);
}

function zipKeyed(inputs, options) {
  const zip = %StartZip(inputs, options), allKeys = %OwnKeys(inputs), keys = [];
  try {
    for (let i = 0; i < allKeys.length; i++) {
      const input = %Call(%propertyIsEnumerable, inputs, allKeys[i]) ? inputs[allKeys[i]] : undefined;
      if (input === undefined) continue;
      %DefineKeyed(keys, keys.length, allKeys[i]);
      %AddToZip(zip, input);
    }
    for (let i = 0; i < keys.length; i++) zip.fillers[i] = zip.padding?.[keys[i]];
  } catch (error) {
    %CloseAll(zip.open, error);
  }
  return %FinishZip(zip, keys);
}
