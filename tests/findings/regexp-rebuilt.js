// Makes the same pattern for each line.
function mentions(line, word) {
  const pattern = new RegExp(`\\b${word}\\b`, "i"); // site: regexp-rebuilt // cause: regexp-rebuilt // fixed: const pattern = /\bdisk\b/i;
  return pattern.test(line);
}
for (let i = 0; i < 400000; i++) mentions("disk full", "disk");
