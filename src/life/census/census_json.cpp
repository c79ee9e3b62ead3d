// The stored form of a census. The checksum is the CRC-32 of the object without it, written with no
// blanks and its keys in order, so a file that another tool has reformatted still opens.

#include <fmt/core.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "gladder/error.h"
#include "gladder/life/census.h"
#include "gladder/output_file.h"
#include "text_input.h"

namespace gladder::life {
namespace {

using CensusJson = nlohmann::json;

constexpr std::string_view kCensusFormat = "gladder census";
constexpr int kCensusVersion = 1;
constexpr int kDeepestCensusNesting = 4;

std::string checksum_of(const CensusJson& content) {
  const std::string text = content.dump();
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

Census census_in(const CensusJson& json) {
  Census census{{json.at("seed"), json.at("symmetry"), json.at("budget")}, json.at("rule")};
  Census content = census;
  for (const CensusJson& range : json.at("ranges"))
    content.ranges.push_back({range.at("first"), range.at("end")});
  for (const auto& object : json.at("objects").items()) {
    const bool is_apgcode = object.key().find_first_not_of(
                                "0123456789abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    if (!is_apgcode) throw InputError("an object's name is not an apgcode");
    content.objects[object.key()] = {object.value(), json.at("samples").at(object.key())};
  }
  for (const CensusJson& life : json.at("longest_lived"))
    content.longest_lived.push_back({life.at("soup"), life.at("lifespan")});
  json.at("growing").get_to(content.growing);
  json.at("over_budget").get_to(content.over_budget);
  census.merge(content);
  return census;
}

}  // namespace

std::string Census::to_json() const {
  CensusJson json = {{"format", kCensusFormat},   {"version", kCensusVersion},
                     {"seed", recipe.seed},       {"symmetry", recipe.symmetry},
                     {"budget", recipe.budget},   {"rule", rule},
                     {"soups", soups()},          {"growing", growing},
                     {"over_budget", over_budget}};
  json["ranges"] = json["longest_lived"] = CensusJson::array();
  json["objects"] = json["samples"] = json["names"] = CensusJson::object();
  for (const auto& [first, end] : ranges)
    json["ranges"].push_back({{"first", first}, {"end", end}});
  for (const auto& [soup, lifespan] : longest_lived)
    json["longest_lived"].push_back({{"soup", soup}, {"lifespan", lifespan}});
  for (const auto& [apgcode, object] : objects) {
    json["objects"][apgcode] = object.count;
    json["samples"][apgcode] = object.samples;
    if (const std::string_view name = common_name(apgcode, rule); !name.empty())
      json["names"][apgcode] = name;
  }
  try {
    json["checksum"] = checksum_of(json);
  } catch (const CensusJson::exception&) {
    throw InputError("the seed is not UTF-8 text");
  }
  return json.dump();
}

Census Census::from_json(std::string_view text, std::string_view name) {
  const auto refusal = [&](std::string_view problem) {
    return InputError(fmt::format("{}: {}", name, problem));
  };
  const auto limit_depth = [&](int depth, CensusJson::parse_event_t, CensusJson&) {
    if (depth > kDeepestCensusNesting) throw refusal("this is not a census");
    return true;
  };
  try {
    CensusJson json = CensusJson::parse(text, limit_depth);
    if (!json.is_object() || json["format"] != kCensusFormat) throw refusal("this is not a census");
    if (json["version"] != kCensusVersion)
      throw refusal("this census is of a later version; use a newer Gladder");
    const CensusJson stated = json["checksum"];
    json.erase("checksum");
    if (stated != checksum_of(json))
      throw refusal("the census is damaged: its checksum does not match");
    return census_in(json);
  } catch (const CensusJson::parse_error& error) {
    throw refusal(
        fmt::format("this is not a whole census: its JSON breaks off at byte {}", error.byte));
  } catch (const CensusJson::exception&) {
    throw refusal("the census is damaged: a field is missing or of the wrong kind");
  }
}

void Census::save(const std::filesystem::path& path) const {
  OutputFile file(path);
  file.stream() << to_json() << '\n';
  file.commit();
}

Census Census::load(const std::filesystem::path& path) {
  const std::string name = display_name(path);
  return from_json(decode_text(gunzip_if_needed(read_bytes(path), name), name), name);
}

}  // namespace gladder::life
