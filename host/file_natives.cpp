// host/file_natives.cpp: the system calls behind modules/fs.js, which checks their arguments.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstring>
#include <filesystem>

#include "frontend/support/file_url.h"
#include "host/files.h"
#include "host/host.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

// Text is encoded as UTF-8, and bytes are taken as they are.
Completion<std::string> path_of(Realm& realm, Value path) {
  if (!path.is(CellKind::TypedArray)) return to_utf8_text(realm, path);
  std::span<uint8_t> bytes = TRY(bytes_of(realm, path));
  return std::string(bytes.begin(), bytes.end());
}

// As Node words it: `ENOENT: no such file or directory, open 'a.txt'`. The first argument is a path or a descriptor.
Thrown throw_system_error(Realm& realm, const Arguments& arguments, int number = errno, const char* call = nullptr) {
  TRY(realm.vm.poll_interrupts());  // The call may have failed because it was interrupted.
  if (realm.vm.is_terminating()) return {};
  std::string name = call ? call : arguments.callee->name->to_utf8();
  const char* code = strerrorname_np(number) ? strerrorname_np(number) : "UNKNOWN";
  std::string message = number == EEXIST   ? "file already exists"
                        : number == EISDIR ? "illegal operation on a directory"
                                           : std::strerror(number);
  message[0] = static_cast<char>(std::tolower(message[0]));
  message = code + (": " + message) + ", " + name;
  bool has_path = !arguments[0].is_number();
  std::string path = has_path ? TRY(path_of(realm, arguments[0])) : "";
  if (has_path) message += " '" + path + "'";
  if (arguments[1].is_string()) message += " -> '" + arguments[1].as_string()->to_utf8() + "'";
  Object* error = make_error(realm, Builtin::ErrorPrototype, message);
  error->put_own(realm.key("errno"), Value::int32(-number));
  error->put_own(realm.key("code"), realm.string(code));
  error->put_own(realm.key("syscall"), realm.string(name));
  if (has_path) error->put_own(realm.key("path"), realm.string(path));
  if (arguments[1].is_string()) error->put_own(realm.key("dest"), arguments[1]);
  return realm.vm.throw_value(error);
}

Completion<Value> undefined_unless_failed(Realm& realm, const Arguments& arguments, int result) {
  if (result < 0) return throw_system_error(realm, arguments);
  return Value::undefined();
}

template <auto call>
Completion<Value> with_path(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0]));
  return undefined_unless_failed(realm, arguments, call(path.c_str()));
}

template <auto call>
Completion<Value> with_path_and_number(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0]));
  uint64_t number = TRY(to_index(realm, arguments[1]));
  return undefined_unless_failed(realm, arguments, call(path.c_str(), number));
}

template <auto call>
Completion<Value> with_two_paths(Realm& realm, const Arguments& arguments) {
  std::string first = TRY(path_of(realm, arguments[0]));
  std::string second = TRY(path_of(realm, arguments[1]));
  return undefined_unless_failed(realm, arguments, call(first.c_str(), second.c_str()));
}

Completion<Value> open_file(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0]));
  int flags = TRY(to_int32(realm, arguments[1]));
  int descriptor = open(path.c_str(), flags | O_CLOEXEC, TRY(to_int32(realm, arguments[2])));
  if (descriptor < 0) return throw_system_error(realm, arguments);
  return Value::int32(descriptor);
}

template <auto call>
Completion<Value> with_descriptor(Realm& realm, const Arguments& arguments) {
  int descriptor = TRY(to_int32(realm, arguments[0]));
  return undefined_unless_failed(realm, arguments, call(descriptor));
}

// The arguments of `read` and `write`: (descriptor, bytes, position), where -1 means the current position.
struct Transfer {
  static Completion<Transfer> from(Realm& realm, const Arguments& arguments) {
    int descriptor = Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[0])));
    auto position = static_cast<off_t>(TRY(to_number(realm, arguments[2])));
    return Transfer{descriptor, TRY(bytes_of(realm, arguments[1])), position};
  }

  int descriptor;
  std::span<uint8_t> bytes;
  off_t position;
};

Completion<Value> read_bytes(Realm& realm, const Arguments& arguments) {
  auto [descriptor, bytes, position] = TRY(Transfer::from(realm, arguments));
  ssize_t count = position < 0 ? read(descriptor, bytes.data(), bytes.size())
                               : pread(descriptor, bytes.data(), bytes.size(), position);
  if (count < 0) return throw_system_error(realm, arguments);
  return Value::integer(count);
}

Completion<Value> write_bytes(Realm& realm, const Arguments& arguments) {
  auto [descriptor, bytes, position] = TRY(Transfer::from(realm, arguments));
  if (position >= 0) {
    ssize_t count = pwrite(descriptor, bytes.data(), bytes.size(), position);
    if (count < 0) return throw_system_error(realm, arguments);
    return Value::integer(count);
  }
  int error = write_all(descriptor, {reinterpret_cast<char*>(bytes.data()), bytes.size()}, &realm.vm);
  if (error != 0) return throw_system_error(realm, arguments, error);
  return Value::integer(bytes.size());
}

// (path or descriptor, as text)
Completion<Value> read_whole_file(Realm& realm, const Arguments& arguments) {
  std::string contents;
  int error = arguments[0].is_int32() ? read_all(arguments[0].as_int32(), contents, &realm.vm)
                                      : read_file(TRY(path_of(realm, arguments[0])), contents, &realm.vm);
  if (error != 0) return throw_system_error(realm, arguments, error, "read");
  return arguments[1].is_true() ? make_text(realm, contents) : make_bytes(realm, contents);
}

// (path or descriptor, follows links)
Completion<Value> describe_file(Realm& realm, const Arguments& arguments) {
  struct stat status;
  std::string path = TRY(path_of(realm, arguments[0]));
  int result = arguments[0].is_int32() ? fstat(arguments[0].as_int32(), &status)
                                       : (arguments[1].is_true() ? stat : lstat)(path.c_str(), &status);
  if (result < 0) return throw_system_error(realm, arguments);
  auto milliseconds = [](timespec time) { return Value::number(time.tv_sec * 1e3 + time.tv_nsec / 1e6); };
  return make_record(realm, {{"dev", Value::number(status.st_dev)},
                             {"mode", Value::number(status.st_mode)},
                             {"nlink", Value::number(status.st_nlink)},
                             {"uid", Value::number(status.st_uid)},
                             {"gid", Value::number(status.st_gid)},
                             {"ino", Value::number(status.st_ino)},
                             {"size", Value::number(status.st_size)},
                             {"atimeMs", milliseconds(status.st_atim)},
                             {"mtimeMs", milliseconds(status.st_mtim)},
                             {"ctimeMs", milliseconds(status.st_ctim)}});
}

// The type, as in `st_mode`. Some file systems do not list it, and by now the entry may be gone.
mode_t type_of_entry(DIR* directory, const dirent& entry) {
  if (entry.d_type != DT_UNKNOWN) return DTTOIF(entry.d_type);
  struct stat status;
  return fstatat(dirfd(directory), entry.d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 ? status.st_mode : 0;
}

// (path, with names as text). Gives a `name` and a `mode` for each entry.
Completion<Value> list_directory(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0]));
  std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(path.c_str()), closedir);
  if (!directory) return throw_system_error(realm, arguments, errno, "scandir");
  Array* entries = realm.make_array();
  while (const dirent* entry = readdir(directory.get())) {
    std::string_view bytes = entry->d_name;
    if (bytes == "." || bytes == "..") continue;
    Value name = TRY(arguments[1].is_true() ? make_text(realm, bytes) : make_bytes(realm, bytes));
    Value mode = Value::integer(type_of_entry(directory.get(), *entry));
    entries->push(make_record(realm, {{"name", name}, {"mode", mode}}));
  }
  return entries;
}

// It is emptied only if that is all that stands in the way. A path such as `link/` or `a/.` could not be removed after.
Completion<Value> remove_tree(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0]));
  std::error_code error;
  std::filesystem::remove(path, error);
  if (error == std::errc::directory_not_empty) std::filesystem::remove_all(path, error);
  if (error) return throw_system_error(realm, arguments, error.value());
  return Value::undefined();
}

Completion<Value> resolve_path(Realm& realm, const Arguments& arguments) {
  std::string path = real_path(TRY(path_of(realm, arguments[0])));
  if (path.empty()) return throw_system_error(realm, arguments);
  return realm.string(path);
}

Completion<Value> read_link(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0]));
  char target[PATH_MAX];
  ssize_t length = readlink(path.c_str(), target, sizeof target);
  if (length < 0) return throw_system_error(realm, arguments);
  return realm.string({target, target + length});
}

Completion<Value> make_temporary_directory(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(path_of(realm, arguments[0])) + "XXXXXX";
  if (!mkdtemp(path.data())) return throw_system_error(realm, arguments);
  return realm.string(path);
}

Completion<Value> file_url(Realm& realm, const Arguments& arguments) {
  return make_text(realm, file_url_of(TRY(to_utf8_text(realm, arguments[0]))));
}

}  // namespace

void define_file_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"open", 3, open_file},
                  {"close", 1, with_descriptor<close>},
                  {"fsync", 1, with_descriptor<fsync>},
                  {"read", 3, read_bytes},
                  {"write", 3, write_bytes},
                  {"readFile", 2, read_whole_file},
                  {"stat", 2, describe_file},
                  {"readdir", 1, list_directory},
                  {"realpath", 1, resolve_path},
                  {"readlink", 1, read_link},
                  {"mkdtemp", 1, make_temporary_directory},
                  {"rm", 1, remove_tree},
                  {"unlink", 1, with_path<unlink>},
                  {"rmdir", 1, with_path<rmdir>},
                  {"chdir", 1, with_path<chdir>},
                  {"access", 2, with_path_and_number<access>},
                  {"mkdir", 2, with_path_and_number<mkdir>},
                  {"chmod", 2, with_path_and_number<chmod>},
                  {"truncate", 2, with_path_and_number<truncate>},
                  {"rename", 2, with_two_paths<rename>},
                  {"symlink", 2, with_two_paths<symlink>},
                  {"fileUrl", 1, file_url}});
}

}  // namespace hunch
