// An inlined function that needs a real `arguments` object gets the same one as the interpreter makes.
function sloppy() { return arguments; }
function strict(first) { "use strict"; first = 0; return arguments; }
function aliased(first) { const all = arguments; all[0] = 9; return first; }
function last() { const all = arguments; return all[all.length - 1]; }
function grown(step) { "use strict"; const all = arguments; all[0] = step + 1; return all; }

function make(value) {
  return [sloppy(), sloppy(value, 0.5, undefined), strict(value), aliased(value), last(1, value), grown(value)];
}

function check(value) {
  const [empty, three, unmapped, alias, lastValue, changed] = make(value);
  assertEqual([empty.length, empty[0], empty.callee], [0, undefined, sloppy]);
  assertEqual([...three], [value, 0.5, undefined]);
  assertEqual(Reflect.ownKeys(three), ["0", "1", "2", "length", "callee", Symbol.iterator]);
  assertEqual(Object.prototype.toString.call(three), "[object Arguments]");
  assertEqual([unmapped[0], alias, lastValue, changed[0]], [value, 9, value, value + 1]);
  assertThrows(TypeError, () => unmapped.callee);
  return three;
}

for (let round = 0; round < 20; round++) check(round);
$hunch.optimize(make);
check(7);
check("an exit, with the object half made");
// Changing one object changes what the fields may hold, and no other object.
for (const length of [0.5, "long"]) {
  $hunch.optimize(make);
  const changed = check(1);
  changed.length = length;
  changed.callee = 1;
  changed[Symbol.iterator] = null;
  check(2);
  assertEqual(changed.length, length);
}
