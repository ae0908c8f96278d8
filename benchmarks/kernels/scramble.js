// Unsigned 32-bit arithmetic, with an offset that is a parameter.
function scramble(words, start, length, key) {
  for (let i = 0; i < length; i++) {
    let word = words[start + i] ^ key;
    word ^= word << 13;
    word ^= word >>> 17;
    words[start + i] = (word + i) >>> 0;
  }
}
const words = new Uint32Array(5000);
measure(() => {
  words.fill(1);
  for (let round = 0; round < 1500; round++) scramble(words, round & 63, 4096, round);
  return words[2000];
});
