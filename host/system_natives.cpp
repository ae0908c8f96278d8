// host/system_natives.cpp: what host modules need to know of the process and the machine.
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cmath>
#include <cstring>

#include "host/files.h"
#include "host/host.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

Completion<Value> describe_system(Realm& realm, const Arguments&) {
  Array* argv = realm.make_array();
  argv->push(realm.string(real_path("/proc/self/exe")));
  for (const std::string& word : Host::of(realm).program_arguments) argv->push(realm.string(word));
  utsname names{};
  struct sysinfo memory{};
  cpu_set_t processors{};
  uname(&names);
  sysinfo(&memory);
  sched_getaffinity(0, sizeof processors, &processors);
  return make_record(realm, {{"version", realm.string(HUNCH_VERSION)},
                             {"argv", argv},
                             {"pid", Value::int32(getpid())},
                             {"release", realm.string(names.release)},
                             {"hostname", realm.string(names.nodename)},
                             {"totalMemory", Value::number(memory.totalram * memory.mem_unit)},
                             {"freeMemory", Value::number(memory.freeram * memory.mem_unit)},
                             {"uptime", Value::number(memory.uptime)},
                             {"processors", Value::int32(CPU_COUNT(&processors))}});
}

Completion<Value> describe_usage(Realm& realm, const Arguments&) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::string pages;  // The total, and then those that are resident.
  read_file("/proc/self/statm", pages);
  double resident = std::strtod(pages.c_str() + (pages.find(' ') + 1), nullptr) * getpagesize();
  auto microseconds = [](timeval time) { return Value::number(time.tv_sec * 1e6 + time.tv_usec); };
  return make_record(realm, {{"rss", Value::number(resident)},
                             {"heapUsed", Value::number(realm.heap.used_bytes())},
                             {"user", microseconds(usage.ru_utime)},
                             {"system", microseconds(usage.ru_stime)}});
}

Completion<Value> read_environment(Realm& realm, const Arguments&) {
  Object* variables = realm.make_object();
  for (char** entry = environ; *entry; entry++) {
    std::string_view text = *entry;
    size_t equals = text.find('=');
    if (equals != text.npos)
      variables->put_own(realm.key(text.substr(0, equals)), realm.string(text.substr(equals + 1)));
  }
  return variables;
}

// In slices, so that an interrupt is noticed.
Completion<Value> sleep_for(Realm& realm, const Arguments& arguments) {
  constexpr double longest_slice = 20;
  Host& host = Host::of(realm);
  double end = host.milliseconds_since_start() + TRY(to_number(realm, arguments[0]));
  for (double remaining; (remaining = end - host.milliseconds_since_start()) > 0;) {
    usleep(std::ceil(1000 * std::min(remaining, longest_slice)));
    TRY(realm.vm.poll_interrupts());
  }
  return Value::undefined();
}

Completion<Value> exit_program(Realm& realm, const Arguments& arguments) {
  return Host::of(realm).exit(realm, TRY(to_int32(realm, arguments[0])));
}

// (stream, string or bytes). Gives the number of the error, or 0.
Completion<Value> write_text(Realm& realm, const Arguments& arguments) {
  int descriptor = Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0])));
  int error = 0;
  if (arguments[1].is_string()) {
    error = write_all(descriptor, arguments[1].as_string()->to_utf8(), &realm.vm);
  } else {
    std::span<uint8_t> bytes = TRY(bytes_of(realm, arguments[1]));
    error = write_all(descriptor, {reinterpret_cast<char*>(bytes.data()), bytes.size()}, &realm.vm);
  }
  if (error == EINTR) TRY(realm.vm.handle_interrupts());
  return Value::int32(error);
}

Completion<Value> describe_error(Realm& realm, const Arguments& arguments) {
  int error = TRY(to_int32(realm, arguments[0]));
  const char* code = strerrorname_np(error);
  return make_record(
      realm, {{"code", realm.string(code ? code : "UNKNOWN")}, {"description", realm.string(std::strerror(error))}});
}

Completion<Value> is_terminal(Realm& realm, const Arguments& arguments) {
  return Value::boolean(isatty(Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0])))));
}

Completion<Value> has_color(Realm& realm, const Arguments& arguments) {
  return Value::boolean(Host::of(realm).has_color(TRY(to_int32(realm, arguments[0]))));
}

Completion<Value> terminal_columns(Realm& realm, const Arguments& arguments) {
  winsize size{};
  ioctl(Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0]))), TIOCGWINSZ, &size);
  return Value::int32(size.ws_col);
}

}  // namespace

void define_system_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"system", 0, describe_system},
                  {"usage", 0, describe_usage},
                  {"environment", 0, read_environment},
                  {"sleep", 1, sleep_for},
                  {"exit", 1, exit_program},
                  {"writeText", 2, write_text},
                  {"describeError", 1, describe_error},
                  {"isTerminal", 1, is_terminal},
                  {"usesColor", 1, has_color},
                  {"terminalColumns", 1, terminal_columns}});
}

}  // namespace hunch
