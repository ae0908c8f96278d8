// Looks at the top of a stack that is sometimes empty.
function topOf(stack) {
  return stack[stack.length - 1]; // site: out-of-bounds // cause: out-of-bounds // fixed: return stack.length > 0 ? stack[stack.length - 1] : undefined;
}
const stack = [];
for (let i = 0; i < 3000000; i++) {
  if (topOf(stack) === undefined || i % 2 === 0) stack.push(i);
  else stack.pop();
}
