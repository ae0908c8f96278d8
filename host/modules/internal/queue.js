// host/modules/internal/queue.js: first in, first out, in constant time however long it gets.

class Queue {
  #items = [];
  #head = 0;

  get length() { return this.#items.length - this.#head; }
  peek() { return this.#items[this.#head]; }
  push(item) { this.#items.push(item); }

  shift() {
    if (this.length === 0) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head] = undefined;
    this.#head++;
    if (this.#head === this.#items.length) {
      this.clear();
    } else if (this.#head > 1024 && this.#head > this.length) {
      this.#items = this.toArray();
      this.#head = 0;
    }
    return item;
  }

  unshift(item) {
    if (this.#head === 0) {
      this.#items.unshift(item);
    } else {
      this.#head--;
      this.#items[this.#head] = item;
    }
  }

  clear() {
    this.#items = [];
    this.#head = 0;
  }

  toArray() { return this.#items.slice(this.#head); }

  takeAll() {
    const items = this.toArray();
    this.clear();
    return items;
  }

  [Symbol.iterator]() { return this.toArray().values(); }
}

module.exports = { Queue };
