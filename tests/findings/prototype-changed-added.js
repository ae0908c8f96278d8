// A method is added to a base class that hot code inherits from.
function Base() {}
Base.prototype.weight = function () { return 2; };
function Leaf() {}
Leaf.prototype = Object.create(Base.prototype);
function sum(leaf) {
  let total = 0;
  for (let i = 0; i < 100000; i++) total += leaf.weight(); // site: prototype-changed
  return total;
}
const leaf = new Leaf();
sum(leaf);
Base.prototype.describe = function () { return "base"; }; // cause: prototype-changed
sum(leaf);
