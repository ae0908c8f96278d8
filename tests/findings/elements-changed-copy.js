// The hot code sees only copies of the array that was changed.
const counts = Array.from({ length: 500 }, (_, i) => i);
function sum(list) {
  let total = 0;
  for (let i = 0; i < list.length; i++) total += list[i]; // site: elements-changed
  return total;
}
for (let round = 0; round < 500; round++) sum(counts.slice());
counts[4] = null; // cause: elements-changed // fixed: counts[4] = -1;
for (let round = 0; round < 500; round++) sum(counts.slice());
