// Prints each value in words. It is slower than a digest, and shows what is wrong with a shrunk program.
const describe = interpreted(function (value, depth) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return value + "n";
  if (typeof value === "function") return "function";
  if (Object.is(value, -0)) return "-0";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (depth === 0) return "object";
  const parts = [];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    for (let i = 0; i < value.length && i < 64; i++) parts.push(describe(value[i], depth - 1));
    return `[${parts.join(", ")}]`;
  }
  for (const key in value) parts.push(`${key}: ${describe(value[key], depth - 1)}`);
  return `{${parts.join(", ")}}`;
});
const record = interpreted(function (value, depth) {
  console.log(describe(value, depth));
});
function report(name) {
  console.log("end of a run of", name);
}
