// Every call makes a class of its own, and so a shape of its own.
function createCounter(start) {
  class Counter { // cause: megamorphic-property
    count = start;
  }
  return new Counter();
}
function sum(counters) {
  let total = 0;
  for (const counter of counters) total += counter.count; // site: megamorphic-property
  return total;
}
const counters = Array.from({ length: 200 }, (_, i) => createCounter(i));
for (let round = 0; round < 2000; round++) sum(counters);
