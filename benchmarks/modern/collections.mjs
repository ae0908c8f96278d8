// Records passed through array methods, grouped with Map and Set, and kept in a cache that drops the oldest.
import { measure, randomIntegers } from "./measure.js";

class RecentCache {
  #entries = new Map();
  misses = 0;
  constructor(capacity) { this.capacity = capacity; }
  get(key, compute) {
    const value = this.#entries.has(key) ? this.#entries.get(key) : (this.misses++, compute(key));
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > this.capacity) this.#entries.delete(this.#entries.keys().next().value);
    return value;
  }
}

const regions = ["north", "south", "east", "west"];
const orders = [...randomIntegers(20000, 100000)].map((n, id) => ({ id, customer: `c${n % 700}`, region: regions[n & 3], price: (n % 500) / 4, count: 1 + (n % 5) }));

await measure(() => {
  const large = orders.map((order) => ({ ...order, total: order.price * order.count })).filter(({ total }) => total > 50);
  const byCustomer = new Map();
  for (const { customer, region, total } of large) {
    const summary = byCustomer.get(customer) ?? { regions: new Set(), totals: [] };
    summary.regions.add(region);
    summary.totals.push(total);
    byCustomer.set(customer, summary);
  }
  const ranking = [...byCustomer]
    .map(([name, { regions, totals }]) => ({ name, reach: regions.size, spent: totals.reduce((a, b) => a + b, 0), best: Math.max(...totals) }))
    .sort((a, b) => b.spent - a.spent || (a.name < b.name ? -1 : 1));
  const labels = new RecentCache(200);
  let characters = 0;
  large.forEach(({ customer }) => { characters += labels.get(customer, (name) => `${name.toUpperCase()}:${byCustomer.get(name).totals.length}`).length; });
  return [ranking[0].name, ranking.findIndex(({ best }) => best < 400), labels.misses, characters].join("/");
});
