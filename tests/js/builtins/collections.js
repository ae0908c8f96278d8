// Map and Set: equality of keys, and iteration while the table is replaced.

const long = "a key that is long enough to be a rope";
const map = new Map([[-0, "zero"], [NaN, "nan"], [1, "one"], [long, "text"], [2n ** 70n, "big"]]);
assertEqual([0, 0 / 0, 0.5 + 0.5, long.slice(0, 20) + long.slice(20), 4n ** 35n, "1"].map((key) => map.get(key)),
            ["zero", "nan", "one", "text", "big", undefined]);
assertEqual(map.keys().next().value, 0);

// An iterator keeps its place across growing, shrinking and clearing.
const set = new Set([0, 1, 2]);
const iterator = set.values();
iterator.next();
for (let i = 3; i < 1000; i++) set.add(i);
assertEqual(iterator.next().value, 1);
for (let i = 0; i < 998; i++) set.delete(i);
assertEqual(iterator.next().value, 998);
set.clear();
set.add("after");
assertEqual([...iterator], ["after"]);
set.add("too late");
assertTrue(iterator.next().done);

let visits = 0;
const queue = new Map([[0, 0]]);
queue.forEach((_, key) => {
  queue.delete(key);
  if (++visits < 500) queue.set(key + 1, 0);
});
assertEqual([visits, queue.size], [500, 0]);

// A table in the old generation keeps young keys and values.
const large = new Map(), weak = new WeakMap(), keys = [];
for (let i = 0; i < 3000; i++) {
  large.set("key " + i, [i]);
  weak.set((keys[i] = {}), [i]);
  if (i % 1000 === 0) $hunch.gc();
}
$hunch.gc();
assertTrue(keys.every((key, i) => large.get("key " + i)[0] === i && weak.get(key)[0] === i));

assertThrows(TypeError, () => weak.set(Symbol.for("registered"), 1));
assertThrows(TypeError, () => Object.getPrototypeOf(map.keys()).next.call(set.values()));
assertEqual([...new Set([1, 2, 3]).symmetricDifference(new Set([3, 4]))], [1, 2, 4]);
assertEqual([...Map.groupBy([1, 2, 3], (n) => n % 2)], [[1, [1, 3]], [0, [2]]]);

// Spreading a set reads its table, unless a script could tell.
{
  const members = new Set([1, 2.5, "gone", "a", -0]);
  members.delete("gone");
  assertEqual([0, ...members, ...new Set()], [0, 1, 2.5, "a", 0]);
  assertEqual([...Object.assign(new Set([1]), { [Symbol.iterator]: () => [7].values() })], [7]);
  const iterators = Object.getPrototypeOf(members.values()), { next } = iterators, { values } = Set.prototype;
  iterators.next = () => ({ done: true });
  assertEqual([...members], []);
  iterators.next = next;
  Set.prototype[Symbol.iterator] = Set.prototype.entries;
  assertEqual([...new Set([3])], [[3, 3]]);
  Set.prototype[Symbol.iterator] = values;
}

// Spreading an iterator takes what is left of it, and uses it up.
{
  const map = new Map([["a", 1], ["b", 2.5], ["c", 3], ["d", "four"]]);
  map.delete("c");
  assertEqual([0, ...map.keys(), ...map.values()], [0, "a", "b", "d", 1, 2.5, "four"]);
  assertEqual([...new Set([1, 2]).entries()], [[1, 1], [2, 2]]);
  const entries = map.entries();
  entries.next();
  assertEqual([...entries], [["b", 2.5], ["d", "four"]]);
  map.set("e", 5);
  assertEqual([[...entries], entries.next().done], [[], true]);

  const overtaken = map.keys();
  overtaken.next();
  map.clear();
  map.set("f", 6);
  assertEqual([...overtaken], ["f"]);

  const borrowing = new Set([1]).values();
  borrowing.next = map.keys().next;
  assertThrows(TypeError, () => [...borrowing]);
  const replaced = map.keys();
  replaced.next = () => ({ done: true });
  assertEqual([...replaced], []);
}
