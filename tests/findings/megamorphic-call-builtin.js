// The call that varies is inside `reduce`. Only samples see its targets, so each has a division to spend time on.
const mixers = [
  (a, b) => (a + b) % (b + 3), (a, b) => (a * b) % (b + 5), (a, b) => (a | b) % (b + 7), (a, b) => (a ^ b) % (b + 9),
  (a, b) => (a + b) % (b + 2), (a, b) => (a * b) % (b + 4), (a, b) => (a | b) % (b + 6), (a, b) => (a ^ b) % (b + 8),
];
const pixels = Array.from({ length: 200 }, (_, i) => i);
function apply(mixer) {
  return pixels.reduce(mixer); // site: megamorphic-call
}
for (let i = 0; i < 80000; i++) apply(mixers[i % 8]);
