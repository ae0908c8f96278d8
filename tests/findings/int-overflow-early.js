// The product overflows from the first call, so there is never an exit.
let seed = 123456;
function next() {
  return (seed = (seed * 48271) % 2147483647); // site: int-overflow
}
for (let i = 0; i < 1000000; i++) next();
