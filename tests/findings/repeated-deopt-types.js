// Each phase brings a new type to another parameter.
function describe(a, b, c, d) { // site: repeated-deopt
  return (a + 1) + ":" + (b + 1) + ":" + (c + 1) + ":" + (d + 1);
}
const opaque = new Proxy(describe, {});
for (const values of [[1, 1, 1, 1], ["a", 1, 1, 1], [1, "b", 1, 1], [1, 1, "c", 1], [1, 1, 1, "d"]]) {
  for (let i = 0; i < 2000; i++) opaque(...values);
}
