// Sealed and frozen elements stay dense. They act as they do when each is locked on its own, which makes them sparse.
const attributes = { seal: { configurable: false }, freeze: { configurable: false, writable: false }, preventExtensions: {} };

function lockOneByOne(object, level) {
  for (const key of Reflect.ownKeys(object)) Object.defineProperty(object, key, attributes[level]);
  return Object.preventExtensions(object);
}

const makers = [() => [3, 1, 2], () => [0.5, NaN, -0], () => ["c", null, "a"], () => [3, , 1], () => [], () => ({ 0: 1, 2: 5, length: 3 })];
const actions = [
  "a[0]", "a[1]", "a[7]", "a[0] = 9", "a[0] = 0.25", "a[0] = 'text'", "a[1] = 9", "a[a.length] = 9", "a[2]++", "delete a[0]", "delete a[1]",
  "a.length = 1", "a.length = 5", "1 in a", "a.push(4)", "a.pop()", "a.shift()", "a.unshift(4)", "a.splice(1, 1)", "a.splice(1, 1, 8)",
  "a.fill(6)", "a.reverse()", "a.sort()", "a.copyWithin(0, 2)", "a.indexOf(1)", "a.includes(NaN)", "a.includes(undefined)", "a.at(-1)",
  "a.slice(1).push(4)", "a.concat(a).fill(0)", "a.map((x) => x).pop()", "[...a].push(4)", "({ ...a })[0] = 1", "Math.max(...a)",
  "Object.defineProperty(a, 0, { value: 9 })", "Object.isFrozen(a)", "Object.isSealed(a)", "Object.freeze(a)[0] = 9",
];

function outcome(action, object) {
  let result;
  try {
    result = action(object);
  } catch (error) {
    result = error.name;
  }
  return JSON.stringify([result, Object.getOwnPropertyDescriptors(object)]);
}

for (const source of actions) {
  for (const level in attributes) {
    const action = new Function("a", `"use strict"; return ${source}; // ${level}`);
    for (const make of makers) {
      const expected = outcome(action, lockOneByOne(make(), level));
      for (let i = 0; i < 3; i++) assertEqual(outcome(action, Object[level](make())), expected, `${source} after ${level} of ${make}`);
    }
  }
}

// Integer keys go from dense to sparse and back, and keep their values and their order.
for (const table of [{}, []]) {
  const model = new Map();
  const put = (key) => model.set(key, (table[key] = key / 2));
  const check = () => assertEqual(Object.entries(table), [...model].sort((a, b) => a[0] - b[0]).map(([key, value]) => [`${key}`, value]));
  for (let key = 0; key < 9000; key += 900) put(key);
  check();
  for (let key = 8999; key >= 0; key -= 2) put(key);
  check();
  put(4e9);
  for (const key of [...model.keys()].filter((key) => key % 50 !== 1)) assertTrue(delete table[key] && model.delete(key));
  check();
}
