// Six orders of three properties, copied by one loop, are too many for a cache.
const orders = ["rgb", "rbg", "grb", "gbr", "brg", "bgr"];
function parse(order, level) {
  const color = {};
  for (const channel of order) color[channel] = level; // cause: shape-order
  return color;
}
const brightness = (color) => color.r + color.g + color.b; // site: shape-order
const colors = Array.from({ length: 300 }, (_, i) => parse(orders[i % 6], i));
for (let round = 0; round < 1000; round++) colors.forEach(brightness);
