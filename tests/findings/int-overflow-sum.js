// A running total outgrows 32 bits.
function add(total, bytes) {
  return total + bytes; // site: int-overflow
}
let total = 0;
for (let i = 0; i < 300000; i++) total = add(total, 10000);
