// The call that varies is inside `map`.
const filters = [(x) => x + 1, (x) => x * 2, (x) => x - 3, (x) => x ^ 4, (x) => x & 5, (x) => x | 6, (x) => x >> 1, (x) => ~x];
const pixels = Array.from({ length: 200 }, (_, i) => i);
function apply(filter) {
  return pixels.map(filter); // site: megamorphic-call
}
for (let i = 0; i < 30000; i++) apply(filters[i % 8]);
