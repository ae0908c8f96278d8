// A tokenizer that cuts each token off the front of its text.
let text = "let width = 12 + height;\n".repeat(100000);
let tokens = 0;
while (text) {
  text = text.slice(/^(?:\w+|\s+|.)/.exec(text)[0].length);
  tokens++;
}
console.log(tokens);
