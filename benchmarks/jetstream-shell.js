// Makes an engine's global object look like the bare shell that a JetStream workload expects, and times its iterations.
function prepareWorkload(workload, resources) {
  const report = print;
  const now = performance.now.bind(performance);

  // Libraries look for these to decide whether they run in Node or a browser.
  const hostNames = `process require module exports global Buffer navigator setImmediate clearImmediate setInterval
    clearInterval queueMicrotask structuredClone URL URLSearchParams TextEncoder TextDecoder atob btoa fetch crypto read
    MessageChannel Event EventTarget AbortController AbortSignal DOMException ReadableStream WebAssembly`;
  for (const name of hostNames.split(/\s+/)) delete globalThis[name];

  const ignore = () => {};
  const replacements = {
    self: globalThis,
    print: ignore,
    performance: { now, timeOrigin: 0, mark: ignore, measure: ignore },
    console: {
      log: ignore, debug: ignore, warn: ignore, error: ignore,
      assert(condition, message) {
        if (!condition) throw new Error(`The workload's own check failed: ${message}`);
      },
    },
    JetStream: {
      isInBrowser: false,
      isD8: false,
      preload: workload.preload,
      async getString(name) { return resources[name]; },
      async getBinary(name) { return Int8Array.from(resources[name], (character) => character.charCodeAt(0)); },
    },
  };
  for (const [name, value] of Object.entries(replacements))
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });

  async function timeIterations(benchmark) {
    const times = [];
    if (workload.waits) await benchmark.init?.();
    while (times.length < workload.iterations) {
      const prepared = benchmark.prepareForNextIteration?.();
      if (workload.waits) await prepared;
      Math.random.__resetSeed?.();
      const before = now();
      const finished = benchmark.runIteration(times.length);
      if (workload.waits) await finished;
      times.push(now() - before);
    }
    benchmark.validate?.(workload.iterations);
    return times;
  }

  return function runWorkload(Benchmark, mark) {
    const benchmark = new Benchmark({ ...workload.arguments, iterationCount: workload.iterations });
    timeIterations(benchmark).then((times) => report(mark + JSON.stringify(times)), (error) => report(`${error}`));
  };
}
