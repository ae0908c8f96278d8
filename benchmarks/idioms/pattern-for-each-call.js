// Builds the same few patterns again and again.
const hasWord = (line, word) => new RegExp(`\\b${word}\\b`, "i").test(line);
const words = ["disk", "full", "retry"];
let found = 0;
for (let i = 0; i < 1e6; i++) found += hasWord("Warning: the disk is nearly full", words[i % 3]);
console.log(found);
