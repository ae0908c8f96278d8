// One function moves from the interpreter to machine code while the program runs, and each round gets faster.
//
//   hunch --trace-opt examples/tier-up.js                    each compilation, as it happens
//   hunch --no-jit examples/tier-up.js                       the interpreter alone
//   hunch ir --fn distance --emit asm examples/tier-up.js    the machine code, between its source lines

function distance(path) {
  let total = 0;
  for (let i = 1; i < path.length; i++) {
    total += Math.abs(path[i].x - path[i - 1].x) + Math.abs(path[i].y - path[i - 1].y);
  }
  return total;
}

const path = Array.from({ length: 100 }, (_, i) => ({ x: i, y: (i * i) % 17 }));

for (let calls = 10; calls <= 1_000_000; calls *= 10) {
  const start = performance.now();
  let total = 0;
  for (let i = 0; i < calls; i++) total += distance(path);
  const nanoseconds = ((performance.now() - start) * 1e6) / calls;
  console.log(`${String(calls).padStart(7)} calls: ${nanoseconds.toFixed(0).padStart(5)} ns each, distance ${total / calls}`);
}
