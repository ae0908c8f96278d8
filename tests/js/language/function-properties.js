// `length`, `name` and `prototype` are made when first looked for, and yet come before any other property.
function decorated(value) {
  const result = function inner(a, b) {};
  result.first = value;
  result[0] = 1;
  result.second = 2;
  return result;
}
const first = (target) => target.first;
for (let i = 0; i < 100; i++) {
  const target = decorated(i);
  assertEqual(first(target), i);
  if (i % 2) assertEqual(target.length, 2);
  assertEqual(Reflect.ownKeys(target), ["0", "length", "name", "prototype", "first", "second"]);
  assertEqual([first(target), target.second, target.name, target.prototype.constructor], [i, 2, "inner", target]);
}

const renamed = decorated(0);
renamed.name = "other";
assertEqual(renamed.name, "inner");
renamed.prototype = null;
assertEqual(Object.keys(renamed), ["0", "first", "second"]);

const crowded = () => {};
for (let i = 0; i < 1100; i++) crowded["p" + i] = i;
assertEqual(Reflect.ownKeys(crowded).slice(0, 3), ["length", "name", "p0"]);

const bound = function () { return [this, ...arguments].length; }.bind(0, 1, 2, 3);
for (let count = 0; count < 20; count++) assertEqual(bound(...Array(count).fill(0)), count + 4);
