// Splits each line into all of its fields, to count them.
const line = "id,name,street,town,country,phone,mail,note";
function countFields(text) {
  return text.split(",").map((field) => [field]).length; // site: temporaries // cause: temporaries // fixed: return text.length;
}
for (let i = 0; i < 400000; i++) countFields(line);
