// One constructor, whose two branches add the properties in different orders.
class Edge {
  constructor(from, to, isReversed) {
    if (isReversed) {
      this.to = from; // cause: shape-order
      this.from = to;
    } else {
      this.from = from; // cause: shape-order
      this.to = to;
    }
  }
}
function span(edges) {
  let total = 0;
  for (const edge of edges) total += edge.to - edge.from; // site: shape-order
  return total;
}
const edges = Array.from({ length: 200 }, (_, i) => new Edge(i, 2 * i, i % 3 === 0));
for (let round = 0; round < 2000; round++) span(edges);
