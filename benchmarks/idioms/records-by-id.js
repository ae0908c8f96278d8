// Many small tables, each with a few large integer keys.
const tables = [];
for (let i = 0; i < 50000; i++) tables.push({ [400 + (i % 600)]: i, [9000 + i]: 1 });
console.log(tables.reduce((sum, table) => sum + Object.keys(table).length, 0));
