// Prints the result of `work`, and its median time in milliseconds once it is warm. `work` may be async.
export async function measure(work) {
  const times = [];
  let result;
  for (let run = 0; run < 30; run++) {
    const start = performance.now();
    result = await work();
    times.push(performance.now() - start);
  }
  const warm = times.slice(15).sort((a, b) => a - b);
  (globalThis.print ?? console.log)(`${result} ${warm[warm.length >> 1].toFixed(3)}`);
}

export function* randomIntegers(count, limit, seed = 1) {
  for (let i = 0; i < count; i++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    yield (seed >>> 8) % limit;
  }
}
