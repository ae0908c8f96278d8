// host/loading/source_maps.cpp: finds a source's map, in a file or inline, and decodes it.
#include "host/loading/source_maps.h"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "frontend/support/text.h"
#include "host/files.h"
#include "host/loading/json_text.h"
#include "host/loading/urls.h"
#include "runtime/operations/source_mapping.h"

namespace hunch {
namespace {

using Json = nlohmann::json;
using Segment = SourceMap::Segment;

// Takes one base64 VLQ from the front of `text`.
int64_t take_number(std::string_view& text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr unsigned continues = 32;
  uint64_t bits = 0;
  for (unsigned shift = 0; shift < 35 && !text.empty(); shift += 5) {
    size_t digit = digits.find(text[0]);
    if (digit == std::string_view::npos) break;
    text.remove_prefix(1);
    bits |= (digit & ~continues) << shift;
    if (!(digit & continues)) return static_cast<int64_t>(bits >> 1) * (bits & 1 ? -1 : 1);
  }
  throw std::invalid_argument("\"mappings\" has a malformed number");
}

// Adds a map without sections, whose generated code begins at `line` and `column`.
void add_section(SourceMap& map, const Json& json, uint32_t line, uint32_t column) {
  size_t first_original = map.originals.size();
  std::string root =
      json.contains("sourceRoot") && json["sourceRoot"].is_string() ? json["sourceRoot"].get<std::string>() : "";
  if (!root.empty() && !root.ends_with('/')) root += '/';
  const Json* texts =
      json.contains("sourcesContent") && json["sourcesContent"].is_array() ? &json["sourcesContent"] : nullptr;
  for (const Json& url : json.at("sources").get_ref<const Json::array_t&>()) {
    size_t index = map.originals.size() - first_original;
    map.originals.push_back({.url = url.is_null() ? "" : root + url.get<std::string>()});
    if (texts && index < texts->size() && (*texts)[index].is_string())
      map.originals.back().text = (*texts)[index].get<std::string>();
  }

  // The generated column, the original, its line, its column and a name. Each is written as a difference.
  int64_t fields[5] = {column};
  for (std::string_view text = json.at("mappings").get_ref<const std::string&>(); !text.empty();) {
    if (text[0] == ';' || text[0] == ',') {
      if (text[0] == ';') line++, fields[0] = 0;
      text.remove_prefix(1);
      continue;
    }
    size_t count = 0;
    for (; count < std::size(fields) && !text.empty() && text[0] != ',' && text[0] != ';'; count++)
      fields[count] += take_number(text);
    bool is_in_range = std::ranges::all_of(fields, [](int64_t field) { return field >= 0 && field < INT32_MAX; });
    size_t original = first_original + fields[1];
    if (!is_in_range || (count != 1 && (count < 4 || original >= map.originals.size())))
      throw std::invalid_argument("\"mappings\" has a malformed segment");
    bool has_original = count > 1 && !map.originals[original].url.empty();
    map.segments.push_back({line, static_cast<uint32_t>(fields[0]),
                            has_original ? static_cast<uint32_t>(original) : Segment::no_original,
                            static_cast<uint32_t>(fields[2]), static_cast<uint32_t>(fields[3])});
  }
}

uint32_t offset_of(const Json& section, const char* name) {
  const Json& number = section.at("offset").at(name);
  if (!number.is_number_unsigned() || number.get<uint64_t>() >= INT32_MAX)
    throw std::invalid_argument("a section has a malformed \"offset\"");
  return number;
}

std::pair<uint32_t, uint32_t> place_of(const Segment& segment) {
  return {segment.generated_line, segment.generated_column};
}

// The URL in the last `//# sourceMappingURL=` comment, if no code follows it.
std::string find_map_url(std::u16string_view text) {
  constexpr std::u16string_view key = u"sourceMappingURL=";
  constexpr const char16_t* spaces = u" \t\r\n";
  while (!(text = text.substr(0, text.find_last_not_of(spaces) + 1)).empty()) {
    size_t start = text.find_last_of(u"\r\n") + 1;
    std::u16string_view line = text.substr(start);
    size_t found = line.rfind(key);
    std::u16string_view before = found == std::u16string_view::npos ? u"" : line.substr(0, found);
    before = before.substr(0, before.find_last_not_of(spaces) + 1);
    std::u16string_view opening = before.size() >= 3 ? before.substr(before.size() - 3) : u"";
    if (opening == u"//#" || opening == u"//@" || opening == u"/*#") {
      std::u16string_view url = line.substr(found + key.size());
      if (opening == u"/*#") url = url.substr(0, url.rfind(u"*/"));
      if (url.find_first_of(u"\"'`") != std::u16string_view::npos) return {};  // It is inside a string.
      return to_utf8(url.substr(0, url.find_last_not_of(spaces) + 1));
    }
    if (!line.substr(line.find_first_not_of(spaces)).starts_with(u"//")) break;
    text = text.substr(0, start);
  }
  return {};
}

// A path, or else a URL that names no file, such as a bundler's `webpack://app/a.ts`, as it is.
std::string resolve(const std::string& url, const std::string& referrer) {
  if (url.starts_with("file:")) return path_of_file_url(url);
  if (url.find("://") != std::string::npos) return url;
  return (std::filesystem::path(referrer).parent_path() / path_from_url(url)).lexically_normal();
}

class MapFinder {
 public:
  std::optional<SourcePlace> operator()(const SourcePlace& generated) {
    if (generated.source->is_builtin()) return {};
    auto known = loaded_.find(generated.source);
    if (known == loaded_.end()) {
      if (loaded_.size() >= next_sweep_) sweep();
      known = loaded_.emplace(generated.source, load(*generated.source)).first;
    }
    Loaded& loaded = known->second;
    const Segment* segment = loaded.map.find(generated.position);
    if (!segment) return {};
    std::shared_ptr<const Source>& original = loaded.originals[segment->original];
    if (!original) original = read_original(loaded.map.originals[segment->original], loaded.path);
    return SourcePlace{original, {segment->line + 1, segment->column + 1}};
  }

 private:
  struct Loaded {
    SourceMap map;
    std::string path;
    std::map<uint32_t, std::shared_ptr<const Source>> originals;
  };

  static Loaded load(const Source& source) {
    std::string url = find_map_url(source.text());
    if (url.empty()) return {};
    bool is_inline = url.starts_with("data:");
    Loaded loaded{.path = is_inline ? source.name() : resolve(url, source.name())};
    if (!is_inline && !is_file(loaded.path)) return {};  // Packages often name a map that they do not ship.
    TextFile file = is_inline ? TextFile{.text = read_data_url(url)} : TextFile::read(loaded.path);
    if (file.problem.empty()) loaded.map = SourceMap::parse(file.text);
    if (std::string problem = file.problem + loaded.map.problem; !problem.empty())
      write_all(STDERR_FILENO,
                fmt::format("hunch: warning: ignoring the source map of {}: {}\n", source.name(), problem));
    return loaded;
  }

  static std::shared_ptr<const Source> read_original(const SourceMap::Original& original, const std::string& map_path) {
    std::string path = resolve(original.url, map_path);
    std::u16string text = to_utf16(original.text ? *original.text : is_file(path) ? TextFile::read(path).text : "");
    if (text.starts_with(u'\uFEFF')) text.erase(0, 1);
    return std::make_shared<const Source>(path, std::move(text));
  }

  // Sources come and go with `eval`.
  void sweep() {
    std::erase_if(loaded_, [](const auto& entry) { return entry.first.expired(); });
    next_sweep_ = 2 * loaded_.size() + 1;
  }

  std::map<std::weak_ptr<const Source>, Loaded, std::owner_less<>> loaded_;
  size_t next_sweep_ = 1;
};

}  // namespace

SourceMap SourceMap::parse(std::string_view text) {
  Json json = Json::parse(without_lone_surrogates(std::string(text)), nullptr, false);
  if (!json.is_object()) return {.problem = "it is not a JSON object"};
  if (!json.contains("version") || json["version"] != 3) return {.problem = "its \"version\" is not 3"};
  SourceMap map;
  try {
    if (!json.contains("sections")) add_section(map, json, 0, 0);
    for (const Json& section : json["sections"])
      add_section(map, section.at("map"), offset_of(section, "line"), offset_of(section, "column"));
  } catch (const std::exception& error) {
    return {.problem = error.what()};
  }
  if (!std::ranges::is_sorted(map.segments, {}, place_of)) std::ranges::sort(map.segments, {}, place_of);
  return map;
}

const Segment* SourceMap::find(LineColumn generated) const {
  auto after = std::ranges::upper_bound(segments, std::pair(generated.line - 1, generated.column - 1), {}, place_of);
  auto is_on_the_line = [&](const Segment& segment) { return segment.generated_line == generated.line - 1; };
  // A line's first segment may begin after its indentation, or after a keyword.
  const Segment* found = after != segments.begin() && is_on_the_line(after[-1]) ? &after[-1]
                         : after != segments.end() && is_on_the_line(*after)    ? &*after
                                                                                : nullptr;
  return found && found->original != Segment::no_original ? found : nullptr;
}

void install_source_maps(Vm& vm) { vm.state<SourceMapping>().find_original = MapFinder(); }

}  // namespace hunch
