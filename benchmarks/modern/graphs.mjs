// Shortest paths and connected parts, with Map, Set and a heap.
import { measure, randomIntegers } from "./measure.js";

class Heap {
  #items = [];
  constructor(priorityOf) { this.priorityOf = priorityOf; }
  get size() { return this.#items.length; }
  #isBefore(a, b) { return a < this.size && this.priorityOf(this.#items[a]) < this.priorityOf(this.#items[b]); }
  #swap(a, b) { [this.#items[a], this.#items[b]] = [this.#items[b], this.#items[a]]; }
  push(item) {
    for (let at = this.#items.push(item) - 1; at > 0 && this.#isBefore(at, (at - 1) >> 1); at = (at - 1) >> 1) this.#swap(at, (at - 1) >> 1);
  }
  pop() {
    this.#swap(0, this.size - 1);
    const first = this.#items.pop();
    for (let at = 0, child = 1; child < this.size; at = child, child = 2 * at + 1) {
      if (this.#isBefore(child + 1, child)) child++;
      if (!this.#isBefore(child, at)) break;
      this.#swap(at, child);
    }
    return first;
  }
}

class Graph {
  edges = new Map();
  connect(from, to, weight) {
    if (!this.edges.has(from)) this.edges.set(from, []);
    this.edges.get(from).push({ to, weight });
  }
  distancesFrom(start) {
    const distances = new Map([[start, 0]]);
    const frontier = new Heap(({ distance }) => distance);
    for (frontier.push({ node: start, distance: 0 }); frontier.size > 0;) {
      const { node, distance } = frontier.pop();
      if (distance > distances.get(node)) continue;
      for (const { to, weight } of this.edges.get(node) ?? []) {
        if (distance + weight >= (distances.get(to) ?? Infinity)) continue;
        distances.set(to, distance + weight);
        frontier.push({ node: to, distance: distance + weight });
      }
    }
    return distances;
  }
  reachableFrom(start) {
    const seen = new Set([start]);
    for (const node of seen) this.edges.get(node)?.forEach(({ to }) => seen.add(to));
    return seen;
  }
}

await measure(() => {
  const graph = new Graph();
  const numbers = [...randomIntegers(60000, 5000)];
  for (let i = 0; i < numbers.length; i += 3) graph.connect(numbers[i], numbers[i + 1], 1 + (numbers[i + 2] % 50));
  let digest = 0;
  for (const start of numbers.slice(0, 4)) {
    for (const [node, distance] of graph.distancesFrom(start)) digest += node ^ distance;
    digest += graph.reachableFrom(start).size;
  }
  return digest;
});
