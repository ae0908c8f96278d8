// Looks at the last character of a text that is being built.
let text = "";
for (let i = 0; i < 20000; i++) {
  text += "item " + i + ";";
  if (text[text.length - 1] !== ";") text += ";"; // site: slow-in-v8 // cause: slow-in-v8 // fixed:
}
