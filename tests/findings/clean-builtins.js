// Builtins that serve arrays of several kinds, and a generator whose last result has no value.
function* range(count) { for (let i = 0; i < count; i++) yield i; }
for (let round = 0; round < 8; round++) {
  const rows = [];
  for (const i of range(5000)) rows.push({ key: (i * 7919) % 5003 });
  rows.sort((a, b) => a.key - b.key);
  rows.map((row) => row.key + 0.5).sort((a, b) => b - a);
}
