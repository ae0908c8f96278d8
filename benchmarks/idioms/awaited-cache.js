// Awaits values that are nearly always ready.
const cache = new Map();
const load = async (key) => cache.get(key) ?? cache.set(key, key + 1).get(key);
(async () => {
  let sum = 0;
  for (let i = 0; i < 3e6; i++) sum += await load(i & 63);
  console.log(sum);
})();
