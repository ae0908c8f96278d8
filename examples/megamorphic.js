// One property load meets more and more shapes. Its inline cache holds four; after that it is megamorphic, and slow.
//
//   hunch --trace-ic examples/megamorphic.js         each change of the cache's state
//   hunch ics --fn weigh examples/megamorphic.js     the shapes that it met, and where they were made
//   hunch explain examples/megamorphic.js            what that costs, and what to change

const makers = [
  (weight) => ({ weight }),
  (weight) => ({ pages: 300, weight }),
  (weight) => ({ volts: 5, plug: "C", weight }),
  (weight) => ({ color: "red", weight }),
  (weight) => ({ size: 42, weight }),
  (weight) => ({ fragile: true, weight }),
  (weight) => ({ litres: 2, weight }),
  (weight) => ({ best: "May", weight }),
];

function weigh(parcels) {
  let total = 0;
  for (let i = 0; i < parcels.length; i++) total += parcels[i].weight;
  return total;
}

function nanosecondsPerLoad(parcels) {
  const rounds = 30_000;
  const start = performance.now();
  for (let round = 0; round < rounds; round++) weigh(parcels);
  return ((performance.now() - start) * 1e6) / rounds / parcels.length;
}

for (const [shapes, state] of [[1, "monomorphic"], [4, "polymorphic"], [8, "megamorphic"]]) {
  const parcels = Array.from({ length: 1000 }, (_, i) => makers[i % shapes](i));
  nanosecondsPerLoad(parcels); // Lets the compiler catch up.
  console.log(`${shapes} of 8 shapes, ${state}: ${nanosecondsPerLoad(parcels).toFixed(1)} ns for each load`);
}
