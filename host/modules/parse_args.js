// host/modules/parse_args.js: util.parseArgs, without `tokens`.

const { codedError } = require("internal/errors");

const refuse = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

function parseArgs({
  args = process.argv.slice(process.argv[1]?.startsWith("/") ? 2 : 1),
  options = {}, strict = true, allowPositionals = !strict, allowNegative = false,
} = {}) {
  const values = Object.create(null);
  const positionals = [];
  const words = args.toReversed();
  const optionNamed = (name) => (Object.hasOwn(options, name) ? options[name] : undefined);

  function addOption(name, spelling, value) {
    const isNegated = allowNegative && name.startsWith("no-") && !optionNamed(name) && value === undefined;
    if (isNegated) name = name.slice(3);
    const option = optionNamed(name);
    const takesValue = option?.type === "string" && !isNegated;
    const isSeparate = takesValue && value === undefined;
    if (isSeparate) value = words.pop();
    if (strict) {
      if (!option || (isNegated && option.type === "string")) throw refuse("UNKNOWN_OPTION", `Unknown option '${spelling}'`);
      if (!takesValue && value !== undefined) throw refuse("INVALID_OPTION_VALUE", `Option '${spelling}' does not take an argument`);
      if (isSeparate && /^-./.test(value ?? "--")) throw refuse("INVALID_OPTION_VALUE", `Option '${spelling} <value>' argument missing`);
    }
    value ??= !isNegated;
    values[name] = option?.multiple ? [...(values[name] ?? []), value] : value;
  }

  function addLetters([letter, ...rest]) {
    const name = Object.keys(options).find((name) => options[name].short === letter) ?? letter;
    if (optionNamed(name)?.type === "string") return addOption(name, `-${letter}`, rest.join("") || undefined);
    addOption(name, `-${letter}`);
    if (rest.length > 0) addLetters(rest);
  }

  while (words.length > 0) {
    const word = words.pop();
    const long = /^--([^=]+)(?:=(.*))?$/s.exec(word);
    if (word === "--") positionals.push(...words.splice(0).reverse());
    else if (long) addOption(long[1], `--${long[1]}`, long[2]);
    else if (/^-./.test(word)) addLetters(word.slice(1));
    else positionals.push(word);
  }
  if (!allowPositionals && positionals.length > 0) {
    throw refuse("UNEXPECTED_POSITIONAL", `Unexpected argument '${positionals[0]}'. This command does not take positional arguments`);
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return { values, positionals };
}

module.exports = { parseArgs };
