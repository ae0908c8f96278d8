// A hot loop reads its settings through a Proxy.
const settings = new Proxy({ scale: 2 }, {}); // fixed: const settings = { scale: 2 };
let sum = 0;
for (let i = 0; i < 2000000; i++) {
  sum += settings.scale; // site: exotic-object // cause: exotic-object
}
