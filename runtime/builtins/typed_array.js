// runtime/builtins/typed_array.js: TypedArray.from.

function from(source, mapper, thisArg) {
  const values = %ListTypedSource(this, source, mapper), length = %ToLength(values.length);
  const result = %ConstructTyped(this, length);
  for (let i = 0; i < length; i++) result[i] = mapper === undefined ? values[i] : %Call(mapper, thisArg, values[i], i);
  return result;
}
