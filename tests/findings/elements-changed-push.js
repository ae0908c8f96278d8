// One of several arrays of integers gets a fraction.
function sum(values) {
  let total = 0;
  for (const value of values) total += value; // site: elements-changed
  return total;
}
const rows = Array.from({ length: 10 }, (_, i) => [i, i + 1, i + 2, i + 3]);
for (let round = 0; round < 3000; round++) rows.forEach(sum);
rows[3].push(0.5); // cause: elements-changed
for (let round = 0; round < 3000; round++) rows.forEach(sum);
