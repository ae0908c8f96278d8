// The targets come one after another, so most of them arrive when the call is already compiled.
const steps = [(n) => n + 1, (n) => n - 1, (n) => n ^ 1, (n) => n | 1, (n) => n & 9, (n) => n >> 1, (n) => -n | 0];
function repeat(step) {
  let value = 1;
  for (let i = 0; i < 300; i++) value = step(value); // site: megamorphic-call
  return value;
}
const opaque = new Proxy(repeat, {});
for (const step of steps) for (let round = 0; round < 500; round++) opaque(step);
