// A sum that is not truncated, a maximum, and a count.
const samples = new Int16Array(8192).map((_, i) => i * 7919);
function sum(values) {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}
function peak(values) {
  let highest = -32768;
  for (let i = 0; i < values.length; i++) if (values[i] > highest) highest = values[i];
  return highest;
}
function countAbove(values, threshold) {
  let count = 0;
  for (const value of values) if (value > threshold) count++;
  return count;
}
measure(() => {
  let digest = 0;
  for (let round = 0; round < 300; round++) digest ^= sum(samples) + peak(samples) + countAbove(samples, round);
  return digest;
});
