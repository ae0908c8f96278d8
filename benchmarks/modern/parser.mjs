// A scanner, a parser, and a tree of classes that evaluates and prints itself.
import { measure, randomIntegers } from "./measure.js";

class Expression {
  toString() { return `(${this.parts().join(" ")})`; }
}
class Literal extends Expression {
  constructor(value) { super(); this.value = value; }
  evaluate() { return this.value; }
  toString() { return `${this.value}`; }
}
class Name extends Expression {
  constructor(name) { super(); this.name = name; }
  evaluate(scope) { return scope[this.name]; }
  toString() { return this.name; }
}
class Binary extends Expression {
  constructor(operator, left, right) { super(); Object.assign(this, { operator, left, right }); }
  evaluate(scope) {
    const left = this.left.evaluate(scope), right = this.right.evaluate(scope);
    switch (this.operator) {
      case "+": return left + right;
      case "-": return left - right;
      default: return (left * right) % 1009;
    }
  }
  parts() { return [this.left, this.operator, this.right]; }
}
class Call extends Expression {
  constructor(name, ...operands) { super(); this.name = name; this.operands = operands; }
  evaluate(scope) { return Math[this.name](...this.operands.map((operand) => operand.evaluate(scope))); }
  parts() { return [this.name, ...this.operands]; }
}

function* scan(text) {
  const isDigit = (character) => character >= "0" && character <= "9";
  const isLetter = (character) => character >= "a" && character <= "z";
  for (let at = 0; at < text.length;) {
    const start = at, first = text[at++];
    const belongs = isDigit(first) ? isDigit : isLetter(first) ? isLetter : null;
    while (belongs && at < text.length && belongs(text[at])) at++;
    if (first !== " ") yield { kind: belongs === isDigit ? "number" : belongs ? "name" : first, text: text.slice(start, at) };
  }
}

class Parser {
  static precedence = { "+": 1, "-": 1, "*": 2 };
  #tokens;
  #next;
  constructor(text) { this.#tokens = scan(text); this.#take(); }
  #take() {
    const token = this.#next;
    this.#next = this.#tokens.next().value ?? { kind: "end", text: "" };
    return token;
  }
  #primary() {
    const { kind, text } = this.#take();
    if (kind === "number") return new Literal(Number(text));
    if (this.#next.kind !== "(") return new Name(text);
    const operands = [];
    while (this.#take().kind !== ")") operands.push(this.parse());
    return new Call(text, ...operands);
  }
  parse(lowest = 1) {
    let left = this.#primary();
    for (let level; (level = Parser.precedence[this.#next.kind]) >= lowest;) left = new Binary(this.#take().text, left, this.parse(level + 1));
    return left;
  }
}

const lines = [...randomIntegers(1500, 1000)].map((n) => `max(width * ${n} + 12, height - ${n % 7} * depth, min(${n}, width)) * 3 + depth - ${n * 3}`);
await measure(() => {
  let digest = 0;
  for (const line of lines) {
    const tree = new Parser(line).parse();
    for (let width = 0; width < 8; width++) digest += tree.evaluate({ width, height: 40, depth: 3 });
    digest += tree.toString().length;
  }
  return digest;
});
