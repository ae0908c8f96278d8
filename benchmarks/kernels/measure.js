// Loaded before each kernel. Prints the result of `work`, and its median time in milliseconds once it is warm.
function measure(work) {
  const warmUpRuns = 10, timedRuns = 15;
  for (let run = 0; run < warmUpRuns; run++) work();
  let result;
  const times = Array.from({ length: timedRuns }, () => {
    const start = performance.now();
    result = work();
    return performance.now() - start;
  });
  console.log(`${result} ${times.sort((a, b) => a - b)[timedRuns >> 1].toFixed(3)}`);
}
