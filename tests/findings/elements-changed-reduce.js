// The array is read only by a builtin.
const prices = Array.from({ length: 100 }, (_, i) => i + 0.5);
const sum = (values) => values.reduce((total, price) => total + price, 0); // site: elements-changed
for (let round = 0; round < 2000; round++) sum(prices);
prices[7] = undefined; // cause: elements-changed
for (let round = 0; round < 2000; round++) sum(prices);
