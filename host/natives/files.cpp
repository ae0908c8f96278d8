// host/natives/files.cpp: the system calls behind `fs`, as `native.files`.
// The first argument of each is a callback, to make the call on another thread, or undefined, to make it now.
#include "host/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <filesystem>

#include "host/io/io_loop.h"
#include "host/natives/natives.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

using Path = std::string;

Delivery result_of(int64_t result) { return deliver_number(result < 0 ? -errno : static_cast<double>(result)); }

// libuv's record of a call. Without a loop and a callback, the call is made at once.
struct UvCall : uv_fs_t {
  UvCall() : uv_fs_t{} {}
  ~UvCall() { uv_fs_req_cleanup(this); }
};

template <class T>
Completion<T> convert(Realm& realm, Value value) {
  if constexpr (std::is_same_v<T, Path>) {
    return path_of(realm, value);
  } else if constexpr (std::is_same_v<T, double>) {
    return to_number(realm, value);
  } else {
    return static_cast<T>(static_cast<int64_t>(TRY(to_number(realm, value))));
  }
}

const char* pass(const Path& path) { return path.c_str(); }
auto pass(auto number) { return number; }

template <size_t index = 0, class Tuple>
Completion<> convert_all(Realm& realm, const Arguments& arguments, Tuple& converted) {
  if constexpr (index < std::tuple_size_v<Tuple>) {
    using Parameter = std::tuple_element_t<index, Tuple>;
    std::get<index>(converted) = TRY(convert<Parameter>(realm, arguments[index + 1]));
    return convert_all<index + 1>(realm, arguments, converted);
  }
  return {};
}

// A native for `work`, which takes the arguments as these types, and gives a Delivery or a system call's result.
template <auto work, class... Parameters>
Completion<Value> native(Realm& realm, const Arguments& arguments) {
  std::tuple<Parameters...> converted;
  TRY(convert_all(realm, arguments, converted));
  return perform(realm, arguments[0], [converted = std::move(converted)]() -> Delivery {
    auto result = std::apply([](const auto&... values) { return work(pass(values)...); }, converted);
    if constexpr (std::is_same_v<decltype(result), Delivery>) {
      return result;
    } else {
      return result_of(result);
    }
  });
}

// Not libuv's, which tries again after the signal of a time limit.
int open_file(const char* path, int flags, mode_t mode) { return open(path, flags | O_CLOEXEC, mode); }

Delivery copy_file(const char* from, const char* to, int flags) {
  UvCall call;
  return deliver_number(uv_fs_copyfile(nullptr, &call, from, to, flags, nullptr));
}

template <auto set_times, class File>
Delivery set_times_of(File file, double accessed, double modified) {
  UvCall call;
  return deliver_number(set_times(nullptr, &call, file, accessed, modified, nullptr));
}

Delivery deliver_numbers(std::vector<double> numbers) {
  return [numbers = std::move(numbers)](Realm& realm, Value) -> Completion<Value> {
    boost::container::small_vector<Value, 20> values;
    for (double number : numbers) values.push_back(Value::number(number));
    return realm.make_array({values.data(), values.size()});
  };
}

// Gives the numbers in the order that modules/internal/fs/entries.js reads them.
template <auto describe, class File>
Delivery describe_file(File file) {
  UvCall call;
  if (int error = describe(nullptr, &call, file, nullptr)) return deliver_number(error);
  const uv_stat_t& status = call.statbuf;
  std::vector<double> numbers;
  for (uint64_t field :
       {status.st_dev, status.st_mode, status.st_nlink, status.st_uid, status.st_gid, status.st_rdev, status.st_blksize,
        status.st_ino >> 32, status.st_ino & UINT32_MAX, status.st_size, status.st_blocks}) {
    numbers.push_back(static_cast<double>(field));
  }
  for (uv_timespec_t time : {status.st_atim, status.st_mtim, status.st_ctim, status.st_birthtim})
    numbers.insert(numbers.end(), {static_cast<double>(time.tv_sec), static_cast<double>(time.tv_nsec)});
  return deliver_numbers(std::move(numbers));
}

Delivery describe_file_system(const char* path) {
  UvCall call;
  if (int error = uv_fs_statfs(nullptr, &call, path, nullptr)) return deliver_number(error);
  const auto& status = *static_cast<uv_statfs_t*>(call.ptr);
  uint64_t fields[] = {status.f_type,   status.f_bsize, status.f_blocks, status.f_bfree,
                       status.f_bavail, status.f_files, status.f_ffree};
  return deliver_numbers({std::begin(fields), std::end(fields)});
}

Completion<Value> make_name(Realm& realm, std::string_view name, bool is_text) {
  return is_text ? make_text(realm, name) : make_bytes(realm, name);
}

// For the calls whose result is a path.
template <auto find>
Delivery find_path(const char* path, bool is_text) {
  UvCall call;
  if (int error = find(nullptr, &call, path, nullptr)) return deliver_number(error);
  std::string found = call.ptr ? static_cast<const char*>(call.ptr) : call.path;
  return [found, is_text](Realm& realm, Value) { return make_name(realm, found, is_text); };
}

// The type, as in `st_mode`. Some file systems do not list it, and by now the entry may be gone.
mode_t type_of_entry(DIR* directory, const dirent& entry) {
  if (entry.d_type != DT_UNKNOWN) return DTTOIF(entry.d_type);
  struct stat status;
  return fstatat(dirfd(directory), entry.d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 ? status.st_mode : 0;
}

// Gives a `name` and a `mode` for each entry, in the order of the names' bytes.
Delivery list_directory(const char* path, bool is_text) {
  std::unique_ptr<DIR, ReleaseWith<closedir>> directory(opendir(path));
  if (!directory) return result_of(-1);
  std::vector<std::pair<std::string, mode_t>> entries;
  while (const dirent* entry = readdir(directory.get())) {
    std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.emplace_back(name, type_of_entry(directory.get(), *entry));
  }
  std::ranges::sort(entries);
  return [entries = std::move(entries), is_text](Realm& realm, Value) -> Completion<Value> {
    Array* list = realm.make_array();
    for (const auto& [name, mode] : entries)
      list->push(make_record(realm, {{"name", TRY(make_name(realm, name, is_text))}, {"mode", Value::integer(mode)}}));
    return list;
  };
}

// It is emptied only if that is all that stands in the way. A path such as `link/` or `a/.` could not be removed after.
Delivery remove_tree(const char* path) {
  std::error_code error;
  std::filesystem::remove(path, error);
  if (error == std::errc::directory_not_empty) std::filesystem::remove_all(path, error);
  return deliver_number(-error.value());
}

// The arguments of `read` and `write`: (callback, descriptor, bytes, position), where -1 means the current position.
// Another thread works on a copy of the bytes, as a script may detach their buffer meanwhile.
struct Transfer {
  static Completion<Transfer> from(Realm& realm, const Arguments& arguments) {
    int descriptor = Host::of(realm).descriptor_of(TRY(to_int32(realm, arguments[1])));
    auto position = static_cast<off_t>(TRY(to_number(realm, arguments[3])));
    return Transfer{descriptor, position};
  }

  ssize_t read_into(void* bytes, size_t size) const {
    return position < 0 ? read(descriptor, bytes, size) : pread(descriptor, bytes, size, position);
  }

  Delivery write(std::string_view bytes, Vm* vm) const {
    if (position >= 0) return result_of(pwrite(descriptor, bytes.data(), bytes.size(), position));
    int error = write_all(descriptor, bytes, vm);
    return deliver_number(error == 0 ? static_cast<double>(bytes.size()) : -error);
  }

  int descriptor;
  off_t position;
};

Delivery read_for_later(Transfer transfer, size_t size) {
  std::string bytes(size, '\0');
  ssize_t count = 0;
  do {
    count = transfer.read_into(bytes.data(), size);
  } while (count < 0 && errno == EINTR);
  if (count < 0) return result_of(count);
  bytes.resize(count);
  return [bytes = std::move(bytes)](Realm& realm, Value target) -> Completion<Value> {
    std::span<uint8_t> room = TRY(bytes_of(realm, target));
    return Value::integer(bytes.copy(reinterpret_cast<char*>(room.data()), room.size()));
  };
}

Completion<Value> read_bytes(Realm& realm, const Arguments& arguments) {
  Transfer transfer = TRY(Transfer::from(realm, arguments));
  std::span<uint8_t> room = TRY(bytes_of(realm, arguments[2]));
  if (arguments[0].is_callable())
    return perform(realm, arguments[0], std::bind_front(read_for_later, transfer, room.size()), arguments[2]);
  return perform(realm, {}, [&] { return result_of(transfer.read_into(room.data(), room.size())); });
}

Completion<Value> write_bytes(Realm& realm, const Arguments& arguments) {
  Transfer transfer = TRY(Transfer::from(realm, arguments));
  std::string_view bytes = TRY(characters_of(realm, arguments[2]));
  if (!arguments[0].is_callable()) return perform(realm, {}, [&] { return transfer.write(bytes, &realm.vm); });
  return perform(realm, arguments[0], [transfer, copy = std::string(bytes)] { return transfer.write(copy, nullptr); });
}

// (callback, descriptor, as text)
Completion<Value> read_to_end(Realm& realm, const Arguments& arguments) {
  int descriptor = TRY(to_int32(realm, arguments[1]));
  bool is_text = arguments[2].is_true();
  Vm* vm = arguments[0].is_callable() ? nullptr : &realm.vm;
  return perform(realm, arguments[0], [=]() -> Delivery {
    std::string contents;
    if (int error = read_all(descriptor, contents, vm)) return deliver_number(-error);
    if (is_text && contents.size() > String::max_length) return deliver_number(UV_EFBIG);
    return
        [contents = std::move(contents), is_text](Realm& realm, Value) { return make_name(realm, contents, is_text); };
  });
}

Delivery make_temporary_directory(const char* prefix, bool is_text) {
  return find_path<uv_fs_mkdtemp>((std::string(prefix) + "XXXXXX").c_str(), is_text);
}

}  // namespace

void define_file_natives(Realm& realm, Object* holder) {
  using Text = const char*;
  Object* files = realm.make_object();
  define_value(realm, holder, "files", files);
  define_methods(realm, files,
                 {{"access", 0, native<access, Path, int>},
                  {"chdir", 0, native<chdir, Path>},
                  {"chmod", 0, native<chmod, Path, mode_t>},
                  {"chown", 0, native<chown, Path, uid_t, gid_t>},
                  {"close", 0, native<close, int>},
                  {"copyfile", 0, native<copy_file, Path, Path, int>},
                  {"fchmod", 0, native<fchmod, int, mode_t>},
                  {"fchown", 0, native<fchown, int, uid_t, gid_t>},
                  {"fdatasync", 0, native<fdatasync, int>},
                  {"fstat", 0, native<describe_file<uv_fs_fstat, int>, int>},
                  {"fsync", 0, native<fsync, int>},
                  {"ftruncate", 0, native<ftruncate, int, off_t>},
                  {"futime", 0, native<set_times_of<uv_fs_futime, int>, int, double, double>},
                  {"lchown", 0, native<lchown, Path, uid_t, gid_t>},
                  {"link", 0, native<link, Path, Path>},
                  {"lstat", 0, native<describe_file<uv_fs_lstat, Text>, Path>},
                  {"lutime", 0, native<set_times_of<uv_fs_lutime, Text>, Path, double, double>},
                  {"mkdir", 0, native<mkdir, Path, mode_t>},
                  {"mkdtemp", 0, native<make_temporary_directory, Path, bool>},
                  {"open", 0, native<open_file, Path, int, mode_t>},
                  {"read", 0, read_bytes},
                  {"readToEnd", 0, read_to_end},
                  {"readlink", 0, native<find_path<uv_fs_readlink>, Path, bool>},
                  {"realpath", 0, native<find_path<uv_fs_realpath>, Path, bool>},
                  {"rename", 0, native<rename, Path, Path>},
                  {"rm", 0, native<remove_tree, Path>},
                  {"rmdir", 0, native<rmdir, Path>},
                  {"scandir", 0, native<list_directory, Path, bool>},
                  {"stat", 0, native<describe_file<uv_fs_stat, Text>, Path>},
                  {"statfs", 0, native<describe_file_system, Path>},
                  {"symlink", 0, native<symlink, Path, Path>},
                  {"unlink", 0, native<unlink, Path>},
                  {"utime", 0, native<set_times_of<uv_fs_utime, Text>, Path, double, double>},
                  {"write", 0, write_bytes}});
}

}  // namespace hunch
