// Classes, closures, a Map, callbacks and a polymorphic call, all used as an engine likes.
class Circle {
  constructor(radius) { this.radius = radius; }
  area() { return Math.PI * this.radius ** 2; }
}
class Square {
  constructor(side) { this.side = side; }
  area() { return this.side * this.side; }
}
const figures = Array.from({ length: 200 }, (_, i) => (i % 2 ? new Circle(i + 0.5) : new Square(i + 0.5)));
const totals = new Map();
for (let round = 0; round < 3000; round++) {
  totals.set(round % 16, figures.map((figure) => figure.area()).filter((area) => area > 10).reduce((a, b) => a + b, 0));
}
