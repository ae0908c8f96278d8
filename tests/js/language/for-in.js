// A shape remembers its keys, and has to notice every change to them.
function keysOf(object, during) {
  const keys = [];
  for (const key in object) keys.push(key), during?.(key);
  return keys.join();
}
function Point() {
  this.x = this.y = 0;
}
const warm = (expected) => { for (let i = 0; i < 50; i++) assertEqual(keysOf(new Point()), expected); };

warm("y,x");
Point.prototype.move = Point.prototype.x = 1;
warm("y,x,move");
Object.prototype.everywhere = 1;
warm("y,x,move,everywhere");
Object.defineProperty(Object.prototype, "everywhere", { enumerable: false });
warm("y,x,move");
Point.prototype[0] = 1;
warm("y,x,0,move");
delete Point.prototype[0];

// A key that is deleted before its turn is left out, wherever it was.
function Line() {
  this.from = this.to = 0;
}
Line.prototype.draw = 1;
for (let i = 0; i < 50; i++) assertEqual(keysOf(new Line()), "to,from,draw");
const line = new Line();
assertEqual(keysOf(line, () => delete line.from), "to,draw");
assertEqual(keysOf(new Line(), () => delete Line.prototype.draw), "to,from");
assertEqual(keysOf("ab"), "0,1");
