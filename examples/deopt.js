// Optimized code bets that `add` only ever gets integers. A string loses the bet, and the interpreter takes over
// in the middle of the call, with the right answer.
//
//   hunch --trace-opt --trace-deopt examples/deopt.js    the compilation, the failed guard, and the next version
//   hunch deopts examples/deopt.js                       expected against seen, and what happened next
//   hunch ir --fn repeat examples/deopt.js               each version's graph, with the guard that failed

function add(a, b) {
  return a + b;
}

function repeat(step, times) {
  let total = 0;
  for (let i = 0; i < times; i++) total = add(total, step);
  return total;
}

function measure(step) {
  const calls = 300_000;
  const start = performance.now();
  let result;
  for (let i = 0; i < calls; i++) result = repeat(step, 10);
  const nanoseconds = ((performance.now() - start) * 1e6) / calls;
  console.log(`repeat(${JSON.stringify(step)}, 10) is ${JSON.stringify(result)}: ${nanoseconds.toFixed(0)} ns for each call`);
}

measure(7);
measure("7");
