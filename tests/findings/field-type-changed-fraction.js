// An integer field takes a fraction, in a store that is itself optimized.
function scale(box, factor) {
  box.width = box.base * factor; // cause: field-type-changed
}
function sum(boxes) {
  let total = 0;
  for (const box of boxes) total += box.width; // site: field-type-changed
  return total;
}
const boxes = Array.from({ length: 100 }, (_, i) => ({ base: 2 * i + 1, width: i }));
for (let round = 0; round < 2000; round++) {
  for (const box of boxes) scale(box, round < 1000 ? 2 : 0.5);
  sum(boxes);
}
