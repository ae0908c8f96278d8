// host/modules/os.js: facts about the machine.

const { requireInteger } = require("internal/checks");
const { defineLazily } = require("internal/properties");

const environment = () => require("process").env;

function unlessFailed(result, syscall) {
  if (typeof result === "number" && result < 0) throw require("internal/errors").systemError(result, syscall);
  return result;
}

function prefixLengthOf(netmask) {
  const radix = netmask.includes(":") ? 16 : 10;
  const bits = netmask.split(/[.:]/).map((part) => parseInt(part || "0", radix).toString(2));
  return bits.join("").replaceAll("0", "").length;
}

function networkInterfaces() {
  const interfaces = {};
  for (const { name, address, netmask, hardware, internal } of native.interfaces()) {
    const family = address.includes(":") ? "IPv6" : "IPv4";
    const mac = hardware.toHex().replace(/..(?!$)/g, "$&:");
    interfaces[name] ??= [];
    interfaces[name].push({ address, netmask, family, mac, internal, cidr: `${address}/${prefixLengthOf(netmask)}` });
  }
  return interfaces;
}

function listConstants() {
  const errno = { __proto__: null };
  for (const [number, [code]] of require("util").getSystemErrorMap()) {
    if (number > -200) errno[code] = -number;
  }
  const priority = { PRIORITY_LOW: 19, PRIORITY_BELOW_NORMAL: 10, PRIORITY_NORMAL: 0, PRIORITY_ABOVE_NORMAL: -7, PRIORITY_HIGH: -14, PRIORITY_HIGHEST: -20 };
  return { UV_UDP_REUSEADDR: 4, dlopen: {}, errno, signals: require("internal/process/signals").signals, priority };
}

function setPriority(...values) {
  const priority = requireInteger("priority", values.pop(), -20, 19);
  unlessFailed(native.setPriority(requireInteger("pid", values[0] ?? 0), priority), "uv_os_setpriority");
}

const userInfo = () => unlessFailed(native.user(), "uv_os_get_passwd");

const os = {
  EOL: "\n",
  devNull: "/dev/null",
  networkInterfaces, setPriority, userInfo,
  platform: () => "linux",
  arch: () => require("process").arch,
  endianness: () => "LE",
  cpus: () => native.processors(),
  homedir: () => environment().HOME ?? userInfo().homedir,
  tmpdir: () => (environment().TMPDIR || environment().TMP || environment().TEMP || "/tmp").replace(/(?<=.)\/$/, ""),
  getPriority: (pid = 0) => unlessFailed(native.getPriority(requireInteger("pid", pid)), "uv_os_getpriority").priority,
};
for (const name of ["type", "release", "version", "machine", "hostname", "totalmem", "freemem", "uptime", "loadavg", "availableParallelism"]) {
  os[name] = () => native.machine()[name];
}

module.exports = defineLazily(os, { constants: listConstants });
