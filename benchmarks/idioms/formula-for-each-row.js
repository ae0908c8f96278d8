// Compiles the same formula for each row of a sheet.
let total = 0;
for (let row = 0; row < 200000; row++) total += new Function("price", "count", "return price * count * 1.25")(row % 9, 4);
console.log(total);
