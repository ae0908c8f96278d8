// host/natives/machine.cpp: the facts behind `os`.
#include <uv.h>

#include "host/natives/natives.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

Completion<Value> describe_machine(Realm& realm, const Arguments&) {
  uv_utsname_t names{};
  char hostname[UV_MAXHOSTNAMESIZE] = "";
  size_t hostname_size = sizeof hostname;
  double uptime = 0;
  double loads[3] = {};
  uv_os_uname(&names);
  uv_os_gethostname(hostname, &hostname_size);
  uv_uptime(&uptime);
  uv_loadavg(loads);
  Value load_values[] = {Value::number(loads[0]), Value::number(loads[1]), Value::number(loads[2])};
  return make_record(realm, {{"type", realm.string(names.sysname)},
                             {"release", realm.string(names.release)},
                             {"version", realm.string(names.version)},
                             {"machine", realm.string(names.machine)},
                             {"hostname", realm.string(hostname)},
                             {"totalmem", Value::number(uv_get_total_memory())},
                             {"freemem", Value::number(uv_get_free_memory())},
                             {"constrainedMemory", Value::number(uv_get_constrained_memory())},
                             {"uptime", Value::number(uptime)},
                             {"loadavg", realm.make_array(load_values)},
                             {"availableParallelism", Value::integer(uv_available_parallelism())}});
}

Completion<Value> list_processors(Realm& realm, const Arguments&) {
  uv_cpu_info_t* processors = nullptr;
  int count = 0;
  Array* list = realm.make_array();
  if (uv_cpu_info(&processors, &count) != 0) return list;
  for (const uv_cpu_info_t& processor : std::span(processors, count)) {
    Object* times = make_record(realm, {{"user", Value::number(processor.cpu_times.user)},
                                        {"nice", Value::number(processor.cpu_times.nice)},
                                        {"sys", Value::number(processor.cpu_times.sys)},
                                        {"idle", Value::number(processor.cpu_times.idle)},
                                        {"irq", Value::number(processor.cpu_times.irq)}});
    list->push(make_record(
        realm, {{"model", realm.string(processor.model)}, {"speed", Value::int32(processor.speed)}, {"times", times}}));
  }
  uv_free_cpu_info(processors, count);
  return list;
}

Value address_text(Realm& realm, const void* address) {
  char text[INET6_ADDRSTRLEN] = "";
  uv_ip_name(static_cast<const sockaddr*>(address), text, sizeof text);
  return realm.string(text);
}

Completion<Value> list_interfaces(Realm& realm, const Arguments&) {
  uv_interface_address_t* interfaces = nullptr;
  int count = 0;
  Array* list = realm.make_array();
  if (uv_interface_addresses(&interfaces, &count) != 0) return list;
  for (const uv_interface_address_t& interface : std::span(interfaces, count)) {
    std::string_view hardware(interface.phys_addr, sizeof interface.phys_addr);
    list->push(make_record(realm, {{"name", realm.string(interface.name)},
                                   {"address", address_text(realm, &interface.address)},
                                   {"netmask", address_text(realm, &interface.netmask)},
                                   {"hardware", TRY(make_bytes(realm, hardware))},
                                   {"internal", Value::boolean(interface.is_internal)}}));
  }
  uv_free_interface_addresses(interfaces, count);
  return list;
}

Completion<Value> describe_user(Realm& realm, const Arguments&) {
  uv_passwd_t user{};
  if (int error = uv_os_get_passwd(&user)) return Value::int32(error);
  Object* record = make_record(realm, {{"uid", Value::integer(user.uid)},
                                       {"gid", Value::integer(user.gid)},
                                       {"username", realm.string(user.username)},
                                       {"homedir", realm.string(user.homedir)},
                                       {"shell", user.shell ? realm.string(user.shell) : Value::null()}});
  uv_os_free_passwd(&user);
  return record;
}

// (pid). Gives {priority}, or an error.
Completion<Value> get_priority(Realm& realm, const Arguments& arguments) {
  int priority = 0;
  if (int error = uv_os_getpriority(TRY(to_int32(realm, arguments[0])), &priority)) return Value::int32(error);
  return make_record(realm, {{"priority", Value::int32(priority)}});
}

// (pid, priority)
Completion<Value> set_priority(Realm& realm, const Arguments& arguments) {
  int process = TRY(to_int32(realm, arguments[0]));
  return Value::int32(uv_os_setpriority(process, TRY(to_int32(realm, arguments[1]))));
}

}  // namespace

void define_machine_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"machine", 0, describe_machine},
                  {"processors", 0, list_processors},
                  {"interfaces", 0, list_interfaces},
                  {"user", 0, describe_user},
                  {"getPriority", 1, get_priority},
                  {"setPriority", 2, set_priority}});
}

}  // namespace hunch
