// The only optimized code is that of the first loop, which has ended.
const double = (box) => box.size * 2; // site: field-type-changed
const box = { size: 1 };
let total = 0;
for (let i = 0; i < 300000; i++) total = double(box);
box.size = 1.5; // cause: field-type-changed // fixed: box.size = Math.round(1.5);
for (let i = 0; i < 300000; i++) total = double(box);
