// A map that was once large is used as a short queue.
const pending = new Map(Array.from({ length: 300000 }, (_, i) => [i, i]));
for (let i = 0; i < 299990; i++) pending.delete(i);
let sum = 0;
for (let i = 300000; i < 1300000; i++) {
  const [oldest] = pending.keys();
  pending.delete(oldest);
  pending.set(i, i);
  sum += oldest;
}
console.log(sum);
