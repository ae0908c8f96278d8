// Groups entries from twenty years, in no order, by local month.
const months = new Array(12).fill(0);
for (let i = 0; i < 2e6; i++) months[new Date(1e12 + ((i * 7919) % 7300) * 864e5).getMonth()]++;
console.log(months.join());
