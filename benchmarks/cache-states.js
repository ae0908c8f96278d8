// What one property load costs in each state of its inline cache.
// Prints nanoseconds per load: benchmarks/run caches shows them for each engine and tier.
const count = 1200;

function withShapes(shapes) {
  return Array.from({ length: count }, (_, i) => {
    const object = {};
    // A different number of properties comes first, so no two shapes keep `value` in the same slot.
    for (let k = 0; k < i % shapes; k++) object["pad" + k] = 0;
    object.value = i & 7;
    return object;
  });
}

function asDictionaries() {
  return Array.from({ length: count }, (_, i) => {
    const object = { scratch: 0, other: 0, value: i & 7 };
    delete object.scratch;
    return object;
  });
}

function sum(objects) {
  let total = 0;
  for (let i = 0; i < objects.length; i++) total += objects[i].value;
  return total;
}

function measureLoads(shapes) {
  const objects = shapes === 0 ? asDictionaries() : withShapes(shapes), rounds = 2000, times = [];
  let result;
  for (let run = 0; run < 25; run++) {
    const start = performance.now();
    for (let round = 0; round < rounds; round++) result = sum(objects);
    times.push(performance.now() - start);
  }
  const median = times.slice(10).sort((a, b) => a - b)[7];
  console.log(result + " " + ((median * 1e6) / (rounds * count)).toFixed(3));
}
