// host/modules/internal/util/parse_args.js: util.parseArgs. The words become tokens, and the tokens become values.

const { requireArray, requireOneOf, requireType } = require("internal/checks");
const { codedError, invalidValue } = require("internal/errors");

const refuse = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

function programArguments() {
  const { argv } = require("process");
  return argv.slice(argv[1]?.startsWith("/") ? 2 : 1);
}

function tokenize(words, options) {
  const tokens = [];
  let index = 0;

  function addOption(name, rawName, inline) {
    const token = { kind: "option", name, rawName, index, value: inline, inlineValue: inline === undefined ? undefined : true };
    tokens.push(token);
    if (inline !== undefined || options.get(name)?.type !== "string" || index + 1 === words.length) return;
    index++;
    Object.assign(token, { value: words[index], inlineValue: false });
  }

  function addLetters(letters) {
    for (const [position, letter] of letters.entries()) {
      const name = options.keys().find((each) => options.get(each).short === letter) ?? letter;
      const takesRest = options.get(name)?.type === "string";
      addOption(name, `-${letter}`, (takesRest && letters.slice(position + 1).join("")) || undefined);
      if (takesRest) return;
    }
  }

  for (let isPastOptions = false; index < words.length; index++) {
    const word = words[index];
    const long = /^--(.[^=]*)(?:=(.*))?$/s.exec(word);
    if (isPastOptions || !/^-./s.test(word)) {
      tokens.push({ kind: "positional", index, value: word });
    } else if (word === "--") {
      tokens.push({ kind: "option-terminator", index });
      isPastOptions = true;
    } else if (long) {
      addOption(long[1], `--${long[1]}`, long[2]);
    } else {
      addLetters([...word.slice(1)]);
    }
  }
  return tokens;
}

function checkUsage(token, option, isNegated, allowsPositionals) {
  if (!option || (isNegated && option.type === "string")) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(token.rawName)}`;
    throw refuse("UNKNOWN_OPTION", `Unknown option '${token.rawName}'${allowsPositionals ? hint : ""}`);
  }
  const spellings = `${option.short ? `-${option.short}, ` : ""}--${token.name}`;
  if (option.type === "boolean" && token.value !== undefined) throw refuse("INVALID_OPTION_VALUE", `Option '${spellings}' does not take an argument`);
  if (option.type === "string" && token.value === undefined) throw refuse("INVALID_OPTION_VALUE", `Option '${spellings} <value>' argument missing`);
  if (token.inlineValue === false && /^-./s.test(token.value)) {
    throw refuse("INVALID_OPTION_VALUE", `Option '${token.rawName}' argument is ambiguous. To give it a value that starts with a dash, use '--${token.name}=-XYZ'.`);
  }
}

function checkOptions(options) {
  for (const [name, option] of options) {
    requireType(`options.${name}`, "object", option);
    requireOneOf(`options.${name}.type`, ["string", "boolean"], requireType(`options.${name}.type`, "string", option.type));
    if (option.short !== undefined && [...option.short].length !== 1) throw invalidValue(`options.${name}.short`, "must be a single character", option.short);
    if (option.default === undefined) continue;
    const defaults = option.multiple ? requireArray(`options.${name}.default`, option.default) : [option.default];
    for (const value of defaults) requireType(`options.${name}.default`, option.type, value);
  }
}

function parseArgs(configuration = {}) {
  const { args = programArguments(), strict = true, allowPositionals = !strict, allowNegative = false } = configuration;
  const options = new Map(Object.entries(requireType("options", "object", configuration.options ?? {})));
  checkOptions(options);
  const tokens = tokenize(requireArray("args", args), options);
  const values = { __proto__: null };
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === "positional") {
      if (!allowPositionals) throw refuse("UNEXPECTED_POSITIONAL", `Unexpected argument '${token.value}'. This command does not take positional arguments`);
      positionals.push(token.value);
    }
    if (token.kind !== "option") continue;
    const isNegated = allowNegative && token.name.startsWith("no-") && !options.has(token.name) && token.value === undefined;
    if (isNegated) token.name = token.name.slice(3);
    const option = options.get(token.name);
    if (strict) checkUsage(token, option, isNegated, allowPositionals);
    if (option?.multiple) (values[token.name] ??= []).push(token.value ?? !isNegated);
    else values[token.name] = token.value ?? !isNegated;
  }
  for (const [name, option] of options) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return configuration.tokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
