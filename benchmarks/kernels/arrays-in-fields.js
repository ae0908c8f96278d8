// Arrays and their length are read from fields, and the loop counts down.
class Particles {
  constructor(count) {
    this.count = count;
    this.position = new Float32Array(count);
    this.speed = new Float32Array(count).map((_, i) => (i % 31) - 15);
  }
  advance(time) {
    for (let i = this.count - 1; i >= 0; i--) this.position[i] += this.speed[i] * time;
  }
}
const particles = new Particles(3000);
measure(() => {
  particles.position.fill(0);
  for (let frame = 0; frame < 2000; frame++) particles.advance(1 / 64);
  return particles.position[7];
});
