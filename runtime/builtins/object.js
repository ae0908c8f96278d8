// runtime/builtins/object.js: Object.groupBy.

function groupBy(items, callback) {
  if (items === undefined || items === null) %ThrowTypeError("Object.groupBy called on null or undefined");
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const groups = {__proto__: null};
  let index = 0;
  for (const value of items) {
    let key = callback(value, index++);
    if (%IsObject(key)) key = %ToPropertyKey(key);
    const group = groups[key];
    if (group === undefined) groups[key] = [value];
    else %DefineKeyed(group, group.length, value);
  }
  return groups;
}
