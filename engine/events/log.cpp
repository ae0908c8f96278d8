// engine/events/log.cpp: one list of fields for each struct, which both the writer and the reader follow.
//
// Version 1 is frozen: events and fields may be added, but none may be renamed, removed or given another meaning.
// The reader therefore skips what it does not know, and leaves a missing field at its default.
#include "engine/events/log.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <span>

namespace hunch {
namespace {

using Json = nlohmann::json;
using namespace event;

// In the order of Event::Body, and of the two enums.
constexpr const char* event_names[] = {"start",    "source",  "function", "shape",  "change", "ic",
                                       "receiver", "target",  "compile",  "refuse", "deopt",  "invalidate",
                                       "unlink",   "listing", "summary",  "replace"};
constexpr const char* checkpoint_name = "checkpoint";
constexpr const char* change_names[] = {"delete", "too-many-properties", "elements", "field-type", "prototype"};
constexpr const char* state_names[] = {"interpreter", "optimized", "parser", "compiler",
                                       "collector",   "recorder",  "other"};
static_assert(std::size(event_names) == std::variant_size_v<Event::Body>);

std::span<const char* const> names_of(Change::Kind) { return change_names; }
std::span<const char* const> names_of(Profile::State) { return state_names; }
std::span<const char* const> names_of(Work) { return work_names; }

#define FIELDS(Type, ...)                         \
  template <class Visitor>                        \
  void visit_fields(Type& self, Visitor& visit) { \
    __VA_ARGS__;                                  \
  }
#define F(name) visit(#name, self.name)
#define RARE(name) visit.rare(#name, self.name)  // Left out, and not null, if there is none.
#define AT visit_fields(self.at, visit)          // The position's fields lie among the event's own.

FIELDS(GeneratedPlace, F(file), F(line), F(column))
FIELDS(Location, F(function), F(file), F(line), F(column), F(function_id), F(offset), RARE(generated))
FIELDS(Start, F(version), F(jit), F(synchronous), F(directory))
FIELDS(Source, F(file), F(text))
FIELDS(Function, AT, F(end_line), F(builtin))
FIELDS(Shape, F(id), F(parent), F(shape), F(property), F(elements), F(prototype), F(dictionary),
       visit("origin", self.at), RARE(exotic))
FIELDS(Change, AT, F(id), F(kind), F(caller), F(property), F(from), F(to), F(from_shape), F(to_shape))
FIELDS(Ic, AT, F(operation), F(property), F(from), F(to), F(shape), F(shape_id), F(change), RARE(holds))
FIELDS(Receiver, AT, F(shape_id), F(change))
FIELDS(Target, AT, F(target), F(definition))
FIELDS(Compile::Call, AT, F(callee), F(callee_id), F(callee_size), F(refusal))
FIELDS(Compile, AT, F(code), F(osr), F(effort), F(inlined), F(compile_ms), F(calls), F(dynamic_scope))
FIELDS(Replace, AT, F(builtin), F(replacement))
FIELDS(Refuse, AT, F(reason))
FIELDS(Deopt, AT, F(code), F(guard), F(reason), F(explanation), F(operation), F(expected), F(seen), F(frames),
       F(callers), F(expected_shapes), F(seen_shape), F(change))
FIELDS(Invalidate, AT, F(code), F(reason), F(explanation), F(cause), F(sites))
FIELDS(Unlink, AT, F(code), F(reason))
FIELDS(Listing::Line, F(text), F(site), F(guard), F(feedback))
FIELDS(Listing, F(function_id), F(code), F(form), F(pass), F(sites), F(lines))
FIELDS(Profile::Site, AT, F(operation), RARE(intrinsic), RARE(loop))
FIELDS(Profile::Frame, F(caller), F(function_id), F(site), F(name))
FIELDS(Profile::Sample, F(time_ms), F(ms), F(state), F(site), F(caller), F(frame), F(pattern))
FIELDS(Profile::WorkSample, F(work), F(frame), F(size), F(weight), F(is_repeat))
FIELDS(Profile::Allocation, F(frame), F(name), F(bytes), F(survived))
FIELDS(Profile::Pattern, F(text), F(matches), F(characters), F(counted_matches), F(counted_characters),
       F(counted_steps), F(has_reached_limit))
FIELDS(Profile, F(sites), F(names), F(frames), F(samples), F(work), F(allocations), F(patterns))
FIELDS(Summary::States, F(uninitialized), F(monomorphic), F(polymorphic), F(megamorphic))
FIELDS(Summary::Calls, F(function_id), F(count), F(hot))
FIELDS(Summary::Hits, F(function_id), F(offset), F(shape_id), F(count))
FIELDS(Summary::Exits, F(code), F(guard), F(count))
FIELDS(Summary::Repeats, F(change), F(count))
FIELDS(Summary::Maker, AT, F(shape_id), F(literal))
FIELDS(Summary, F(stopped), RARE(error), F(interpreter_ms), F(optimized_ms), F(parser_ms), F(compiler_ms),
       F(collector_ms), F(total_ms), F(compilations), F(exits), F(invalidations), F(minor_collections),
       F(full_collections), F(sites), F(calls), F(hits), F(guards), F(changes), F(makers), F(overflows),
       F(absent_reads), F(nullish_operands), F(profile_ms))

// These come by the thousand, so each is an array of its fields' values.
template <class T>
constexpr bool is_row = std::is_same_v<T, Listing::Line> || std::is_same_v<T, Profile::Frame> ||
                        std::is_same_v<T, Profile::Sample> || std::is_same_v<T, Summary::Hits> ||
                        std::is_same_v<T, Profile::WorkSample> || std::is_same_v<T, Profile::Allocation>;
template <class T>
constexpr bool is_plain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

// The program waits while its log is written, and building a JSON tree for each event would double that time.
template <class T>
void write(std::string& line, const T& value);

struct FieldWriter {
  template <class T>
  void operator()(const char* name, const T& value) {
    if (!std::exchange(is_first, false)) line += ',';
    if (has_names) line.append("\"").append(name).append("\":");
    write(line, value);
  }
  template <class T>
  void rare(const char* name, const std::optional<T>& value) {
    if (value) (*this)(name, value);
  }
  std::string& line;
  bool has_names = true;
  bool is_first = true;
};

void write_text(std::string& line, std::string_view text) {
  auto is_literal = [](uint8_t byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(text, is_literal)) {
    line.append("\"").append(text).append("\"");
  } else {
    line += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
}

template <class T>
void write(std::string& line, const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    line += fmt::to_string(value);
  } else if constexpr (is_plain<T>) {
    write_text(line, value);
  } else if constexpr (requires { names_of(value); }) {
    write_text(line, names_of(value)[static_cast<size_t>(value)]);
  } else if constexpr (std::is_enum_v<T>) {
    line += value == T::None ? "null" : fmt::to_string(static_cast<uint32_t>(value));
  } else if constexpr (requires { value.has_value(); }) {
    if (value) return write(line, *value);
    line += "null";
  } else if constexpr (requires { value.begin(); }) {
    line += '[';
    FieldWriter writer{.line = line, .has_names = false};
    for (const auto& element : value) writer("", element);
    line += ']';
  } else {
    if constexpr (std::is_same_v<T, Location>) {
      if (!value.is_known()) return write(line, FunctionId::None);
    }
    line += is_row<T> ? '[' : '{';
    FieldWriter writer{.line = line, .has_names = !is_row<T>};
    visit_fields(const_cast<T&>(value), writer);
    line += is_row<T> ? ']' : '}';
  }
}

template <class T>
void read(const Json& json, T& value);

struct FieldReader {
  template <class T>
  void operator()(const char* name, T& value) {
    if (json.is_array()) {
      if (index < json.size()) read(json[index++], value);
    } else if (auto field = json.find(name); field != json.end()) {
      read(*field, value);
    }
  }
  template <class T>
  void rare(const char* name, std::optional<T>& value) {
    (*this)(name, value);
  }
  const Json& json;
  size_t index = 0;
};

template <class T>
void read(const Json& json, T& value) {
  if (json.is_null()) return;
  if ((std::is_integral_v<T> || std::is_enum_v<T>) && json.is_number_float())
    throw std::invalid_argument(json.dump() + " is no integer");
  if constexpr (is_plain<T>) {
    json.get_to(value);
  } else if constexpr (requires { names_of(value); }) {
    auto names = names_of(value);
    auto known = std::ranges::find(names, json.get<std::string>());
    if (known == names.end()) throw std::invalid_argument("unknown name " + json.get<std::string>());
    value = static_cast<T>(known - names.begin());
  } else if constexpr (std::is_enum_v<T>) {
    value = T{json.get<uint32_t>()};
  } else if constexpr (requires { value.has_value(); }) {
    read(json, value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    for (const Json& element : json.get_ref<const Json::array_t&>()) read(element, value.emplace_back());
  } else {
    FieldReader reader{json};
    visit_fields(value, reader);
  }
}

template <size_t index = 0>
std::optional<Event::Body> read_body(const std::string& name, const Json& json) {
  if constexpr (index == std::size(event_names)) {
    return {};
  } else {
    if (name != event_names[index]) return read_body<index + 1>(name, json);
    Event::Body body(std::in_place_index<index>);
    read(json, std::get<index>(body));
    return body;
  }
}

}  // namespace

const char* name_of(const Event& event) {
  const auto* summary = std::get_if<Summary>(&event.body);
  return summary && !summary->is_final ? checkpoint_name : event_names[event.body.index()];
}

const char* name_of(Change::Kind kind) { return change_names[static_cast<size_t>(kind)]; }

std::string format_event(const Event& event) {
  std::string line = "{";
  FieldWriter writer{line};
  writer("event", std::string(name_of(event)));
  writer("time_ms", event.time_ms);
  std::visit([&]<class T>(const T& body) { visit_fields(const_cast<T&>(body), writer); }, event.body);
  return std::move(line) + '}';
}

ParsedEvent parse_event(std::string_view line) {
  Json json = Json::parse(line, nullptr, false);
  if (json.is_discarded()) return {.problem = "it is not JSON"};
  if (!json.contains("event") || !json["event"].is_string()) return {.problem = "it has no \"event\""};
  try {
    auto name = json["event"].get<std::string>();
    bool is_checkpoint = name == checkpoint_name;
    std::optional<Event::Body> body = read_body(is_checkpoint ? "summary" : name, json);
    if (!body) return {};
    if (is_checkpoint) std::get<Summary>(*body).is_final = false;
    return {.event = Event{json.value("time_ms", 0.0), std::move(*body)}};
  } catch (const std::exception& error) {
    return {.problem = std::string("a field is wrong: ") + error.what()};
  }
}

}  // namespace hunch
