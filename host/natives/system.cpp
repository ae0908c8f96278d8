// host/natives/system.cpp: what host modules need to know of this process, and do to it.
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <csignal>
#include <cstring>

#include "frontend/support/file_url.h"
#include "host/files.h"
#include "host/natives/natives.h"
#include "runtime/builtins/calendar.h"
#include "runtime/intl/time_zone.h"
#include "runtime/operations/conversions.h"
#include "runtime/target.h"

namespace hunch {
namespace {

Completion<Value> describe_process(Realm& realm, const Arguments&) {
  Host& host = Host::of(realm);
  Array* argv = realm.make_array();
  argv->push(realm.string(path_of_this_program()));
  for (const std::string& word : host.program_arguments) argv->push(realm.string(word));
  return make_record(realm, {{"version", realm.string(HUNCH_VERSION)},
                             {"architecture", realm.string(target::architecture())},
                             {"uvVersion", realm.string(uv_version_string())},
                             {"argv", argv},
                             {"options", make_texts(realm, host.node_options)},
                             {"pid", Value::int32(getpid())}});
}

Completion<Value> describe_identity(Realm& realm, const Arguments&) {
  return make_record(realm, {{"ppid", Value::int32(getppid())},
                             {"uid", Value::integer(getuid())},
                             {"euid", Value::integer(geteuid())},
                             {"gid", Value::integer(getgid())},
                             {"egid", Value::integer(getegid())}});
}

Completion<Value> describe_usage(Realm& realm, const Arguments&) {
  uv_rusage_t usage{};
  size_t resident = 0;
  uv_getrusage(&usage);
  uv_resident_set_memory(&resident);
  auto microseconds = [](uv_timeval_t time) { return Value::number(time.tv_sec * 1e6 + time.tv_usec); };
  return make_record(realm, {{"rss", Value::number(resident)},
                             {"heapUsed", Value::number(realm.heap.used_bytes())},
                             {"heapLimit", Value::number(realm.heap.limit())},
                             {"userCPUTime", microseconds(usage.ru_utime)},
                             {"systemCPUTime", microseconds(usage.ru_stime)},
                             {"maxRSS", Value::number(usage.ru_maxrss)},
                             {"minorPageFault", Value::number(usage.ru_minflt)},
                             {"majorPageFault", Value::number(usage.ru_majflt)},
                             {"fsRead", Value::number(usage.ru_inblock)},
                             {"fsWrite", Value::number(usage.ru_oublock)},
                             {"voluntaryContextSwitches", Value::number(usage.ru_nvcsw)},
                             {"involuntaryContextSwitches", Value::number(usage.ru_nivcsw)}});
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

// (name, text or undefined)
Completion<Value> set_environment(Realm& realm, const Arguments& arguments) {
  std::string name = TRY(to_utf8_text(realm, arguments[0]));
  if (arguments[1].is_undefined()) {
    uv_os_unsetenv(name.c_str());
  } else {
    uv_os_setenv(name.c_str(), TRY(to_utf8_text(realm, arguments[1])).c_str());
  }
  if (name == "TZ") set_local_time_zone(realm.vm, intl::TimeZone::of_host());
  return Value::undefined();
}

// (mask). Gives the one before.
Completion<Value> set_umask(Realm& realm, const Arguments& arguments) {
  return Value::integer(umask(TRY(to_uint32(realm, arguments[0]))));
}

Completion<Value> exit_program(Realm& realm, const Arguments& arguments) {
  return Host::of(realm).exit(realm, TRY(to_int32(realm, arguments[0])));
}

// (stream, string or bytes). Gives 0 or an error.
Completion<Value> write_text(Realm& realm, const Arguments& arguments) {
  int descriptor = Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0])));
  int error = arguments[1].is_string() ? write_all(descriptor, arguments[1].as_string()->to_utf8(), &realm.vm)
                                       : write_all(descriptor, TRY(characters_of(realm, arguments[1])), &realm.vm);
  if (error == EINTR) TRY(realm.vm.handle_interrupts());
  return Value::int32(-error);
}

// (error). libuv has no name for some of the system's.
Completion<Value> describe_error(Realm& realm, const Arguments& arguments) {
  int error = TRY(to_int32(realm, arguments[0]));
  char code[64];
  char description[128];
  uv_err_name_r(error, code, sizeof code);
  uv_strerror_r(error, description, sizeof description);
  bool asks_system = std::string_view(code).starts_with("Unknown") && error < 0 && strerrorname_np(-error);
  return make_record(realm, {{"code", realm.string(asks_system ? strerrorname_np(-error) : code)},
                             {"description", realm.string(asks_system ? strerrordesc_np(-error) : description)}});
}

// Gives {SIGHUP: 1, ...}.
Completion<Value> list_signals(Realm& realm, const Arguments&) {
  Object* signals = realm.make_object(nullptr);
  for (int signal = 1; signal < NSIG; signal++) {
    if (const char* name = sigabbrev_np(signal))
      signals->put_own(realm.key(std::string("SIG") + name), Value::int32(signal));
  }
  return signals;
}

Completion<Value> is_terminal(Realm& realm, const Arguments& arguments) {
  return Value::boolean(isatty(Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0])))));
}

Completion<Value> terminal_size(Realm& realm, const Arguments& arguments) {
  winsize size{};
  ioctl(Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0]))), TIOCGWINSZ, &size);
  return make_record(realm, {{"columns", Value::int32(size.ws_col)}, {"rows", Value::int32(size.ws_row)}});
}

Completion<Value> file_url(Realm& realm, const Arguments& arguments) {
  return make_text(realm, file_url_of(TRY(to_utf8_text(realm, arguments[0]))));
}

}  // namespace

void define_system_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"process", 0, describe_process},
                  {"identity", 0, describe_identity},
                  {"usage", 0, describe_usage},
                  {"environment", 0, read_environment},
                  {"setEnvironment", 2, set_environment},
                  {"umask", 1, set_umask},
                  {"exit", 1, exit_program},
                  {"writeText", 2, write_text},
                  {"describeError", 1, describe_error},
                  {"signals", 0, list_signals},
                  {"isTerminal", 1, is_terminal},
                  {"terminalSize", 1, terminal_size},
                  {"fileUrl", 1, file_url}});
}

}  // namespace hunch
