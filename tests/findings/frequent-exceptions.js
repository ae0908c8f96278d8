// Most lookups miss, and say so with an error of their own class.
class Missing extends Error {
  constructor(key) {
    super(`no ${key}`);
  }
}
function find(table, key) {
  if (!table.has(key)) throw new Missing(key); // site: frequent-exceptions // cause: frequent-exceptions // fixed: if (!table.has(key)) return 0;
  return table.get(key);
}
const table = new Map([[1, 1]]);
for (let i = 0; i < 200000; i++) {
  try {
    find(table, i % 10);
  } catch {}
}
