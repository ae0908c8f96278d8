// Each parsed row gets its methods afterwards.
const methods = { area() { return this.width * this.height; } };
function revive(width) {
  const row = { width, height: 2 };
  row.__proto__ = methods; // site: prototype-changed // cause: prototype-changed // fixed: row.area = methods.area;
  return row;
}
for (let i = 0; i < 300000; i++) revive(i & 7).area();
