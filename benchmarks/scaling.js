// Work whose size is a parameter. benchmarks/run scaling compares the time for a size with that for ten times as much.
const workloads = {
  source(size) {
    let text = "let total = 0;\n";
    for (let i = 0; i < size / 20; i++) text += `function f${i}(a) { return { k: a + ${i} }.k; } total += f${i}(1);\n`;
    return new Function(text + "return total;")();
  },
  heap(size) {
    let list = null;
    for (let i = 0; i < size * 4; i++) list = { next: list, value: [i] };
    let length = 0;
    for (; list; list = list.next) length++;
    return length;
  },
  array(size) {
    const stack = [];
    for (let i = 0; i < size * 4; i++) stack.push({ i });
    let total = 0;
    for (const copy = stack.toReversed(); copy.length > 0;) total += copy.pop().i & 1;
    return total;
  },
  map(size) {
    const map = new Map();
    for (let i = 0; i < size; i++) map.set("key" + i, i);
    for (const key of map.keys()) if (key.length % 2 === 0) map.delete(key);
    return map.size;
  },
  string(size) {
    let text = "", total = 0;
    for (let i = 0; i < size * 2; i++) text += i % 10;
    for (let i = 0; i < text.length; i++) total += text.charCodeAt(i);
    return total + text.split("7").length;
  },
};

function measureSize(name, size) {
  const start = performance.now();
  const result = workloads[name](size);
  console.log(result + " " + (performance.now() - start).toFixed(3));
}
