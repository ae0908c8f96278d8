// Typed arrays: views follow their buffer, and copies convert and overlap correctly.

for (const size of [8, 8000]) {
  const buffer = new ArrayBuffer(size, {maxByteLength: 100 * size});
  const tracking = new Uint8Array(buffer), fixed = [];
  for (let i = 0; i < 300; i++) {
    const view = new Uint8Array(buffer, 4, 4);
    if (i % 50 === 0) fixed.push(view);
  }
  $hunch.gc();
  tracking.fill(7);
  buffer.resize(100 * size);
  tracking[4] = 9;
  assertEqual([tracking.length, tracking[size - 1], tracking[size]], [100 * size, 7, 0]);
  assertTrue(fixed.every((view) => view[0] === 9));
  buffer.resize(6);
  assertTrue(fixed.every((view) => view.length === 0 && view[0] === undefined));
  buffer.resize(8);
  assertEqual([...fixed[0]], [9, 7, 0, 0]);
  assertEqual(new Uint8Array(buffer.transfer())[4], 9);
  assertEqual([tracking.length, buffer.detached], [0, true]);
  assertThrows(TypeError, () => tracking.forEach(() => {}));
}

const bytes = new Uint8Array([1, 2, 3, 4, 0, 0, 0, 0]), words = new Uint16Array(bytes.buffer);
words.set(bytes.subarray(0, 4));
assertEqual([...words], [1, 2, 3, 4]);
assertEqual([...new Uint8ClampedArray(new Float64Array([-1, 0.5, 1.5, 300, NaN]))], [0, 0, 2, 255, 0]);
assertEqual([...new Int8Array([200, "3", undefined])], [-56, 3, 0]);

const negativeNaN = new Float64Array(new BigInt64Array([-1n]).buffer);
const numbers = new Float64Array([0, 0, -0, Infinity, -2, 1]);
numbers.set(negativeNaN);
assertEqual([...numbers.sort()], [-2, -0, 0, 1, Infinity, NaN]);
assertEqual([numbers.indexOf(NaN), numbers.includes(NaN), bytes.includes(257)], [-1, true, false]);
assertEqual([...new BigInt64Array([1n, -1n, 0n]).sort()], [-1n, 0n, 1n]);

const view = new DataView(new ArrayBuffer(4));
view.setFloat16(1, 1.5);
assertEqual([view.getUint16(1), view.getUint16(1, true)], [0x3e00, 0x3e]);
assertThrows(RangeError, () => view.getUint32(1));

assertEqual(Uint8Array.fromHex("fbff00").toBase64({alphabet: "base64url"}), "-_8A");
assertEqual(Uint8Array.fromBase64(" aG k=\n").toHex(), "6869");
assertThrows(RangeError, () => new Float64Array(2 ** 40));

// Long arrays are encoded in pieces, and only the last is padded.
assertTrue(new Uint8Array(1e6).fill(255).toBase64() === "/".repeat(1333333) + "w==");
assertTrue(new Uint8Array(1e6).fill(171).toHex() === "ab".repeat(1e6));
