// Drops duplicates by asking for each word's first position.
const words = Array.from({ length: 6000 }, (_, i) => `w${(i * 31) % 5003}`);
words.filter( // cause: repeated-scan
  (word, index) => words.indexOf(word) === index, // site: repeated-scan // cause: repeated-scan // fixed: (word) => word,
);
