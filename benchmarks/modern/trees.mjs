// A balanced search tree with private fields, a comparator and an iterator.
import { measure, randomIntegers } from "./measure.js";

class Node {
  left = null;
  right = null;
  height = 1;
  constructor(key, value) {
    this.key = key;
    this.value = value;
  }
  get balance() { return (this.left?.height ?? 0) - (this.right?.height ?? 0); }
  update() {
    this.height = 1 + Math.max(this.left?.height ?? 0, this.right?.height ?? 0);
    return this;
  }
}

class SortedMap {
  #root = null;
  #compare;
  constructor(compare) { this.#compare = compare; }

  static #rotateLeft(node) {
    const { right } = node;
    [node.right, right.left] = [right.left, node];
    node.update();
    return right.update();
  }
  static #rotateRight(node) {
    const { left } = node;
    [node.left, left.right] = [left.right, node];
    node.update();
    return left.update();
  }
  #insert(node, key, value) {
    if (node === null) return new Node(key, value);
    const order = this.#compare(key, node.key);
    if (order === 0) node.value = value;
    else if (order < 0) node.left = this.#insert(node.left, key, value);
    else node.right = this.#insert(node.right, key, value);
    const { balance } = node.update();
    if (balance > 1 && node.left.balance < 0) node.left = SortedMap.#rotateLeft(node.left);
    if (balance < -1 && node.right.balance > 0) node.right = SortedMap.#rotateRight(node.right);
    return balance > 1 ? SortedMap.#rotateRight(node) : balance < -1 ? SortedMap.#rotateLeft(node) : node;
  }
  set(key, value) { this.#root = this.#insert(this.#root, key, value); }
  get(key) {
    for (let node = this.#root; node;) {
      const order = this.#compare(key, node.key);
      if (order === 0) return node.value;
      node = order < 0 ? node.left : node.right;
    }
  }
  *[Symbol.iterator]() {
    const path = [];
    for (let node = this.#root; node || path.length > 0; node = node.right) {
      for (; node; node = node.left) path.push(node);
      node = path.pop();
      yield [node.key, node.value];
    }
  }
}

await measure(() => {
  const counts = new SortedMap((a, b) => a - b);
  for (const key of randomIntegers(30000, 10000)) counts.set(key, (counts.get(key) ?? 0) + 1);
  let digest = 0;
  for (const [key, count] of counts) digest = (digest * 31 + key * count) % 1000003;
  return digest;
});
