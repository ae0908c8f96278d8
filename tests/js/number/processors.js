// Arithmetic on which processors differ, and JavaScript must not. Each function gets hot on ordinary numbers first.

function expectWhenHot(compute, usual, cases) {
  for (const [expected, ...inputs] of cases) {
    for (let i = 0; i < 300; i++) compute(...usual);
    assertEqual(compute(...inputs), expected, `${compute} of ${inputs}`);
  }
}

// Fused, each would keep the product's last bits, 2 ** -60.
const nearOne = 1 + 2 ** -30;
expectWhenHot((a, b, c) => a * b + c, [1.5, 2.5, 0.5], [[0, nearOne, nearOne, -(1 + 2 ** -29)]]);
expectWhenHot((a, b, c) => c - a * b, [1.5, 2.5, 0.5], [[0, nearOne, nearOne, 1 + 2 ** -29]]);

// One processor saturates a conversion, and another gives the lowest integer.
expectWhenHot((x) => x | 0, [1.5], [
  [-(2 ** 31), 2 ** 31], [2 ** 31 - 1, -(2 ** 31) - 1], [-1024, 2 ** 63 - 1024], [0, 2 ** 63], [2048, 2 ** 63 + 2048],
  [-2048, -(2 ** 63) - 2048], [0, 1e300], [0, Infinity], [0, -Infinity], [0, NaN],
]);
expectWhenHot((x) => Math.floor(x), [1.5], [[2 ** 31 - 1, 2 ** 31 - 0.5], [2 ** 31, 2 ** 31 + 0.5]]);
expectWhenHot((x) => Math.trunc(x), [1.5], [[NaN, NaN]]);
expectWhenHot((x) => [x * 2][0], [0.25], [[2 ** 31, 2 ** 30], [-(2 ** 32), -(2 ** 31)], [NaN, NaN], [-0, -0]]);

// One processor traps on these, and another gives a number.
expectWhenHot((a, b) => a / b, [6, 3], [[Infinity, 1, 0]]);
expectWhenHot((a, b) => a / b, [6, 3], [[2 ** 31, -(2 ** 31), -1]]);
expectWhenHot((a, b) => a % b, [7, 3], [[NaN, 1, 0]]);
expectWhenHot((a, b) => a % b, [7, 3], [[-0, -(2 ** 31), -1]]);

expectWhenHot((a, b) => a * b, [7, 3], [[-(2 ** 31), -65536, 32768], [2 ** 31, 65536, 32768]]);
expectWhenHot((a, b) => a << b, [7, 3], [[1, 1, 32], [2, 1, 33], [-(2 ** 31), 1, -1]]);
expectWhenHot((a, b) => a >>> b, [7, 3], [[1, -1, 63], [8, 8, 64]]);
expectWhenHot((a, b) => Math.min(a, b), [1.5, 2.5], [[-0, 0, -0], [NaN, 1.5, NaN], [NaN, NaN, 1.5]]);
expectWhenHot((a, b) => `${a < b} ${a <= b} ${a > b} ${a >= b}`, [1.5, 2.5], [["false false false false", NaN, 1.5]]);

// The last bit of a cube root does not depend on how wide the processor's widest float is.
expectWhenHot((x) => Math.cbrt(x), [2.5], [
  [2 ** -358, 2 ** -1074], [3 * 2 ** -358, 27 * 2 ** -1074], [-5 * 2 ** 339, -125 * 2 ** 1017], [1.2599210498948732, 2],
]);
