// A store past the end leaves holes.
function sum(values) {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] | 0; // site: elements-changed
  return total;
}
const values = Array.from({ length: 100 }, (_, i) => i);
for (let round = 0; round < 1000; round++) sum(values);
values[120] = 1; // cause: elements-changed
for (let round = 0; round < 1000; round++) sum(values);
