// Looks each order's customer up in a list that does not grow.
const customers = Array.from({ length: 3000 }, (_, id) => ({ id, country: id % 7 }));
const byId = new Map(customers.map((customer) => [customer.id, customer]));
function countryOf(id) {
  return customers.find((customer) => customer.id === id).country; // site: repeated-scan // cause: repeated-scan // fixed: return byId.get(id).country;
}
let sum = 0;
for (let order = 0; order < 30000; order++) { // cause: repeated-scan
  sum += countryOf((order * 37) % 3000); // cause: repeated-scan
}
