// Bodies of several classes that attract each other, with immutable vectors, and a loop that awaits each frame.
import { measure, randomIntegers } from "./measure.js";

class Vector {
  static zero = new Vector(0, 0);
  constructor(x, y) { this.x = x; this.y = y; }
  plus({ x, y }) { return new Vector(this.x + x, this.y + y); }
  minus({ x, y }) { return new Vector(this.x - x, this.y - y); }
  times(factor) { return new Vector(this.x * factor, this.y * factor); }
  get length() { return Math.sqrt(this.x ** 2 + this.y ** 2); }
}

class Body {
  velocity = Vector.zero;
  constructor({ position, mass = 1.5 }) { this.position = position; this.mass = mass; }
  pullOn(other) {
    const offset = this.position.minus(other.position);
    return offset.times(this.mass / (offset.length + 1) ** 2);
  }
  advance(force, time) {
    this.velocity = this.velocity.plus(force.times(time));
    this.position = this.position.plus(this.velocity.times(time));
  }
}
class Repeller extends Body {
  pullOn(other) { return super.pullOn(other).times(-0.5); }
}
class Feather extends Body {
  constructor(options) { super({ ...options, mass: 0.25 }); }
  advance(force, time) { super.advance(force.minus(this.velocity), time); }
}

class World {
  #listeners = [];
  constructor(bodies) { this.bodies = bodies; }
  onFrame(listener) { this.#listeners.push(listener); }
  async step(time) {
    const forces = this.bodies.map((body) => this.bodies.reduce((sum, other) => sum.plus(other.pullOn(body)), Vector.zero));
    for (const [index, body] of this.bodies.entries()) {
      body.advance(forces[index], time);
      for (const listener of this.#listeners) await listener(body);
    }
  }
}

await measure(async () => {
  const kinds = [Body, Repeller, Feather];
  const world = new World([...randomIntegers(60, 997)].map((n) => new kinds[n % 3]({ position: new Vector(n / 7, (n % 31) / 3) })));
  let travelled = 0;
  world.onFrame(({ velocity }) => { travelled += velocity.length; });
  for (let frame = 0; frame < 150; frame++) await world.step(0.01);
  return travelled.toFixed(3);
});
