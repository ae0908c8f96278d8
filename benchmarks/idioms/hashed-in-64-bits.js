// A 64-bit hash, written with BigInts.
let hash = 14695981039346656037n;
for (let i = 0; i < 5e6; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i & 255)) * 1099511628211n);
console.log(String(hash));
