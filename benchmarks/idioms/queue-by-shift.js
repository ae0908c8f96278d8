// A breadth-first walk with push and shift.
const queue = [1];
let visited = 0;
while (queue.length > 0) {
  const node = queue.shift();
  visited++;
  if (node < 8000) queue.push(2 * node, 2 * node + 1);
  if (queue.length === 0 && visited < 5e6) queue.push(1);
}
console.log(visited);
