// Recursion, a hash that wraps on purpose, and a total that outgrows 32 bits once.
const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
let hash = 0;
let total = 0;
const table = new Array(1000).fill(0);
for (let i = 0; i < 3000000; i++) {
  hash = (Math.imul(hash, 31) + i) | 0;
  table[i % 1000] += 0.5;
  total += i;
}
fibonacci(30);
