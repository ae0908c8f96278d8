// Four bytes for each pixel, with floating-point arithmetic and clamping.
function brighten(from, to, gain) {
  for (let i = 0; i < from.length; i += 4) {
    const grey = 0.3 * from[i] + 0.59 * from[i + 1] + 0.11 * from[i + 2];
    to[i >> 2] = grey * gain;
  }
}
const pixels = new Uint8ClampedArray(1 << 16).map((_, i) => (i * 13) & 255), greys = new Uint8ClampedArray(1 << 14);
measure(() => {
  for (let frame = 0; frame < 200; frame++) brighten(pixels, greys, 1 + frame / 400);
  return greys[99];
});
