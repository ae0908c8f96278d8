// host/modules/os.js: facts about the machine.

const { system } = native;

module.exports = {
  EOL: "\n",
  devNull: "/dev/null",
  platform: () => "linux",
  type: () => "Linux",
  arch: () => "x64",
  machine: () => "x86_64",
  endianness: () => "LE",
  release: () => system().release,
  hostname: () => system().hostname,
  totalmem: () => system().totalMemory,
  freemem: () => system().freeMemory,
  uptime: () => system().uptime,
  availableParallelism: () => system().processors,
  homedir: () => process.env.HOME || "/",
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || "/tmp").replace(/(?<=.)\/$/, ""),
  cpus: () => native.readFile("/proc/cpuinfo", true).trim().split("\n\n").map((facts) => ({
    model: /^model name\s*: (.*)/m.exec(facts)?.[1] ?? "unknown",
    speed: Math.round(/^cpu MHz\s*: (.*)/m.exec(facts)?.[1] ?? 0),
  })),
};
