// host/modules/internal/web/encoding_labels.js: the names of encodings. https://encoding.spec.whatwg.org/#names-and-labels

const isoLabels = (part) => [`iso8859-${part}`, `iso8859${part}`, `iso_8859-${part}`];
const windowsLabels = (page) => [`cp${page}`, `x-cp${page}`];

const otherLabels = {
  "utf-8": ["unicode-1-1-utf-8", "unicode11utf8", "unicode20utf8", "utf8", "x-unicode20utf8"],
  "utf-16be": ["unicodefffe"],
  "utf-16le": ["csunicode", "iso-10646-ucs-2", "ucs-2", "unicode", "unicodefeff", "utf-16"],
  ibm866: ["866", "cp866", "csibm866"],
  "iso-8859-2": [...isoLabels(2), "csisolatin2", "iso-ir-101", "iso_8859-2:1987", "l2", "latin2"],
  "iso-8859-3": [...isoLabels(3), "csisolatin3", "iso-ir-109", "iso_8859-3:1988", "l3", "latin3"],
  "iso-8859-4": [...isoLabels(4), "csisolatin4", "iso-ir-110", "iso_8859-4:1988", "l4", "latin4"],
  "iso-8859-5": [...isoLabels(5), "csisolatincyrillic", "cyrillic", "iso-ir-144", "iso_8859-5:1988"],
  "iso-8859-6": [...isoLabels(6), "arabic", "asmo-708", "csiso88596e", "csiso88596i", "csisolatinarabic", "ecma-114", "iso-8859-6-e", "iso-8859-6-i", "iso-ir-127", "iso_8859-6:1987"],
  "iso-8859-7": [...isoLabels(7), "csisolatingreek", "ecma-118", "elot_928", "greek", "greek8", "iso-ir-126", "iso_8859-7:1987", "sun_eu_greek"],
  "iso-8859-8": [...isoLabels(8), "csiso88598e", "csisolatinhebrew", "hebrew", "iso-8859-8-e", "iso-ir-138", "iso_8859-8:1988", "visual"],
  "iso-8859-8-i": ["csiso88598i", "logical"],
  "iso-8859-10": ["iso8859-10", "iso885910", "csisolatin6", "iso-ir-157", "l6", "latin6"],
  "iso-8859-13": ["iso8859-13", "iso885913"],
  "iso-8859-14": ["iso8859-14", "iso885914"],
  "iso-8859-15": [...isoLabels(15), "csisolatin9", "l9"],
  "koi8-r": ["cskoi8r", "koi", "koi8", "koi8_r"],
  "koi8-u": ["koi8-ru"],
  macintosh: ["csmacintosh", "mac", "x-mac-roman"],
  "x-mac-cyrillic": ["x-mac-ukrainian"],
  "windows-874": ["dos-874", "iso-8859-11", "iso8859-11", "iso885911", "tis-620"],
  ...Object.fromEntries([1250, 1251, 1253, 1255, 1256, 1257, 1258].map((page) => [`windows-${page}`, windowsLabels(page)])),
  "windows-1252": [...windowsLabels(1252), ...isoLabels(1), "ansi_x3.4-1968", "ascii", "cp819", "csisolatin1", "ibm819", "iso-8859-1", "iso-ir-100", "iso_8859-1:1987", "l1", "latin1", "us-ascii"],
  "windows-1254": [...windowsLabels(1254), ...isoLabels(9), "csisolatin5", "iso-8859-9", "iso-ir-148", "iso_8859-9:1989", "l5", "latin5"],
  gbk: ["chinese", "csgb2312", "csiso58gb231280", "gb2312", "gb_2312", "gb_2312-80", "iso-ir-58", "x-gbk"],
  gb18030: [],
  big5: ["big5-hkscs", "cn-big5", "csbig5", "x-x-big5"],
  "euc-jp": ["cseucpkdfmtjapanese", "x-euc-jp"],
  "iso-2022-jp": ["csiso2022jp"],
  shift_jis: ["csshiftjis", "ms932", "ms_kanji", "shift-jis", "sjis", "windows-31j", "x-sjis"],
  "euc-kr": ["cseuckr", "csksc56011987", "iso-ir-149", "korean", "ks_c_5601-1987", "ks_c_5601-1989", "ksc5601", "ksc_5601", "windows-949"],
};

// Where the web means more than ICU does by the same name.
const icuNames = { gbk: "gb18030", "euc-kr": "windows-949", big5: "big5-hkscs" };

function findEncoding(label) {
  const name = Object.hasOwn(otherLabels, label) ? label : Object.keys(otherLabels).find((each) => otherLabels[each].includes(label));
  return name && { name, icuName: icuNames[name] ?? name };
}

module.exports = { findEncoding };
