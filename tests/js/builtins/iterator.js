// Iterator helpers are lazy, and close what they were reading exactly once.

function counter() {
  let value = 0;
  return {__proto__: Iterator.prototype, closings: 0, next: () => ({value: value++}), return() { this.closings++; return {}; }};
}

let source = counter();
assertEqual(source.drop(1).filter((n) => n % 2).flatMap((n) => [n, -n]).map(String).take(3).toArray(), ["1", "-1", "3"]);
assertEqual(source.closings, 1);

source = counter();
const failing = source.map(() => new Array(-1));
assertThrows(RangeError, () => failing.next());
assertEqual([failing.next().done, failing.return().done, source.closings], [true, true, 1]);

const reentrant = counter().map(() => reentrant.next());
assertThrows(TypeError, () => reentrant.next());

source = counter();
assertEqual([...Iterator.zip([source, ["a", "b"]])], [[0, "a"], [1, "b"]]);
assertEqual(source.closings, 1);
assertEqual([...Iterator.concat([1], new Set([2, 3])).chunks(2)], [[1, 2], [3]]);
assertEqual([...counter().windows(2).take(2)], [[0, 1], [1, 2]]);

// What builtins use among themselves is out of a script's reach.
assertEqual(Reflect.ownKeys([].values()), []);
assertEqual(Reflect.ownKeys(globalThis).filter((key) => /^[%#]/.test(String(key))), []);
