// Each answer is in the cache, and is awaited all the same.
const cache = new Map([["rate", 3]]);
let total = 0;
for (let i = 0; i < 1500000; i++) {
  total += await cache.get("rate"); // site: needless-await // cause: needless-await // fixed: total += cache.get("rate");
}
