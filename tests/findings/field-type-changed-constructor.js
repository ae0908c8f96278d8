// The constructor is given null where it always had a number.
function Sample(level) {
  this.level = level; // cause: field-type-changed
}
function peak(samples) {
  let highest = 0;
  for (const sample of samples) {
    const level = sample.level; // site: field-type-changed
    if (level > highest) highest = level;
  }
  return highest;
}
const samples = Array.from({ length: 100 }, (_, i) => new Sample(i + 0.5));
for (let round = 0; round < 1000; round++) peak(samples);
samples.push(new Sample(null));
for (let round = 0; round < 1000; round++) peak(samples);
