// The loop runs once too often.
const values = Array.from({ length: 500 }, (_, i) => i);
function checksum() {
  let sum = 0;
  for (let i = 0; i <= values.length; i++) { // fixed: for (let i = 0; i < values.length; i++) {
    sum ^= values[i] << 1; // site: out-of-bounds // cause: out-of-bounds
  }
  return sum;
}
for (let round = 0; round < 30000; round++) checksum();
