// host/io/children.cpp: starts child processes. Each argument reaches the child as it is, with no shell between.
#include "host/host.h"
#include "host/io/handle.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// The null-terminated list of C strings that `exec` takes.
class WordList {
 public:
  static Completion<WordList> from(Realm& realm, Value array) {
    WordList list;
    for (Value word : TRY(items_of(realm, array))) list.words_.push_back(TRY(to_utf8_text(realm, word)));
    return list;
  }

  char** pointers() {
    pointers_.clear();
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
    return pointers_.data();
  }

 private:
  std::vector<std::string> words_;
  std::vector<char*> pointers_;
};

// `choice` is one of {pipe}, for a new one; {stream}, for an open one; {descriptor}; and {}.
Completion<uv_stdio_container_t> to_container(Realm& realm, Value choice) {
  Value pipe = TRY(get_value(realm, choice, realm.key("pipe")));
  Value stream = TRY(get_value(realm, choice, realm.key("stream")));
  Value descriptor = TRY(get_value(realm, choice, realm.key("descriptor")));
  uv_stdio_container_t container{.flags = UV_IGNORE};
  if (pipe.is_number()) {
    container.flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE);
    container.data.stream = &TRY(Handle::find(realm, pipe))->uv.stream;
  } else if (stream.is_number()) {
    container.flags = UV_INHERIT_STREAM;
    container.data.stream = &TRY(Handle::find(realm, stream))->uv.stream;
  } else if (descriptor.is_number()) {
    container.flags = UV_INHERIT_FD;
    container.data.fd = Host::of(realm).descriptor_of(TRY(to_int32(realm, descriptor)));
  }
  return container;
}

void on_exit(uv_process_t* child, int64_t status, int signal) {
  Handle::of(child).post([=](Realm& realm, Value) -> Completion<Value> {
    return make_record(realm, {{"status", Value::integer(status)}, {"signal", Value::int32(signal)}});
  });
}

// (listener, {file, words, environment, stdio, cwd, detached, uid, gid}). Gives {handle, pid}, or an error.
Completion<Value> spawn(Realm& realm, const Arguments& arguments) {
  auto option = [&](const char* name) { return get_value(realm, arguments[1], realm.key(name)); };
  std::string file = TRY(to_utf8_text(realm, TRY(option("file"))));
  std::string directory = TRY(to_utf8_text(realm, TRY(option("cwd"))));
  WordList words = TRY(WordList::from(realm, TRY(option("words"))));
  WordList environment = TRY(WordList::from(realm, TRY(option("environment"))));
  std::vector<uv_stdio_container_t> containers;
  for (Value choice : TRY(items_of(realm, TRY(option("stdio")))))
    containers.push_back(TRY(to_container(realm, choice)));

  uv_process_options_t options{.exit_cb = on_exit,
                               .file = file.c_str(),
                               .args = words.pointers(),
                               .env = environment.pointers(),
                               .cwd = directory.empty() ? nullptr : directory.c_str(),
                               .stdio_count = static_cast<int>(containers.size()),
                               .stdio = containers.data()};
  if (TRY(option("detached")).is_true()) options.flags |= UV_PROCESS_DETACHED;
  if (Value user = TRY(option("uid")); user.is_number()) {
    options.flags |= UV_PROCESS_SETUID;
    options.uid = TRY(to_uint32(realm, user));
  }
  if (Value group = TRY(option("gid")); group.is_number()) {
    options.flags |= UV_PROCESS_SETGID;
    options.gid = TRY(to_uint32(realm, group));
  }

  IoLoop* loop = TRY(IoLoop::current(realm));
  Handle& child = Handle::create(realm, arguments[0]);
  int status = uv_spawn(loop->uv(), &child.uv.process, &options);
  if (status != 0) return child.number_unless_failed(realm, status);
  return make_record(realm, {{"handle", child.number()}, {"pid", Value::int32(child.uv.process.pid)}});
}

// (pid, signal)
Completion<Value> send_signal(Realm& realm, const Arguments& arguments) {
  int process = TRY(to_int32(realm, arguments[0]));
  int status = uv_kill(process, TRY(to_int32(realm, arguments[1])));
  TRY(realm.vm.poll_interrupts());  // It may have been for this process.
  return Value::int32(status);
}

}  // namespace

void define_child_natives(Realm& realm, Object* native) {
  define_methods(realm, native, {{"spawn", 2, spawn}, {"kill", 2, send_signal}});
}

}  // namespace hunch
