// Identities that must hold on both sides of the sizes at which the arithmetic changes method.
const values = [0n, 1n, 7n];
for (const bits of [63n, 64n, 126n, 127n, 128n, 200n]) values.push((1n << bits) - 1n, 1n << bits);
for (const value of values.slice(1)) values.push(-value);
for (const left of values) {
  assertEqual(BigInt(left.toString()), left);
  assertEqual(~left, -left - 1n);
  assertEqual((left << 70n) >> 70n, left);
  for (const right of values) {
    assertEqual(left + right - right, left);
    assertEqual((left & right) + (left | right), left + right);
    if (right !== 0n) assertEqual((left / right) * right + (left % right), left);
  }
}
assertEqual([-5n >> 1n, -5n >> 500n, 5n << -1n, -7n % 2n, (-1n) ** (10n ** 30n + 1n)], [-3n, -1n, 2n, -1n, -1n]);
assertEqual([BigInt.asIntN(8, 255n), BigInt.asUintN(65, -1n), BigInt.asIntN(100, 1n << 99n)], [-1n, 2n ** 65n - 1n, -(1n << 99n)]);
assertEqual([Number(2n ** 117n + 2n ** 64n), Number(2n ** 117n + 2n ** 64n + 1n)], [2 ** 117, 2 ** 117 + 2 ** 65]);
assertThrows(RangeError, () => 2n ** (2n ** 40n));
assertThrows(RangeError, () => 1n << (1n << 80n));
assertThrows(SyntaxError, () => BigInt("1.5"));

// Operands too large to be given to GMP whole. Remainders by a small prime check the results.
{
  const prime = 1000003n;
  const a = 3n ** 3000001n, b = -((5n << 4400000n) / 7n), product = a * b;
  let power = 1n;
  for (let square = 3n, rest = 3000001n; rest > 0n; rest >>= 1n, square = square * square % prime) {
    if (rest & 1n) power = power * square % prime;
  }
  assertEqual(a % prime, power);
  assertEqual(product % prime, (a % prime) * (b % prime) % prime);
  assertTrue(product / a === b && (product - 1n) % b === -1n && (product + 1n) / b === a - 1n);
  const digits = "-7" + "0".repeat(400000) + "123456789".repeat(9);
  assertTrue(BigInt(digits) === -7n * 10n ** 400081n - BigInt(digits.slice(-81)) && String(BigInt(digits)) === digits);
}

// Around the edge of one machine word.
assertEqual((2n ** 62n - 1n) * 2n + 1n, 9223372036854775807n);
assertEqual(-(2n ** 62n) - 2n ** 62n, -9223372036854775808n);
assertEqual(-9223372036854775808n / -1n, 9223372036854775808n);
assertEqual(4294967295n * 4294967295n, 18446744065119617025n);
assertEqual([-7n % 4n, -7n / 2n, -7n & 9223372036854775807n], [-3n, -3n, 9223372036854775801n]);
