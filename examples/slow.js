// Prices a list of orders many times, with two faults that are easy to miss. docs/guide.md finds and fixes them.
//
//   hunch explain examples/slow.js
//   hunch explain --html report.html examples/slow.js

function readSettings() {
  const settings = { password: "secret", taxPercent: 20, shipping: 490 };
  delete settings.password;
  return settings;
}

function createOrder(id) {
  const order = { cents: 100 + (id % 900), count: 1 + (id % 3) };
  if (id % 2 === 0) order.note = "Leave at the door";
  if (id % 3 === 0) order.giftWrap = true;
  if (id % 5 === 0) order.coupon = 50;
  return order;
}

function priceOf(order, settings) {
  const net = order.cents * order.count - (order.coupon ?? 0);
  return net + (((net * settings.taxPercent) / 100) | 0) + settings.shipping;
}

function revenue(orders, settings) {
  let total = 0;
  for (const order of orders) total += priceOf(order, settings);
  return total;
}

const settings = readSettings();
const orders = Array.from({ length: 1000 }, (_, id) => createOrder(id));
let total;
for (let round = 0; round < 30_000; round++) total = revenue(orders, settings);
console.log(total);
