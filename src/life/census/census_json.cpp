// The stored form of a census. The checksum is the CRC-32 of the object without it, written with no
// blanks and its keys in order, so a file that another tool has reformatted still opens.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "gladder/error.h"
#include "gladder/life/automaton.h"
#include "gladder/life/census.h"
#include "gladder/output_file.h"
#include "json_owner.h"
#include "read_budget.h"
#include "rule/stored_name.h"
#include "text_input.h"

namespace gladder::life {
namespace {

using CensusJson = nlohmann::json;

constexpr std::string_view kCensusFormat = "gladder census";
/// Version 2 adds `rule_digest`, and version 3 the codes for growth. A census is written in the
/// lowest version that holds it, so that an older one stays byte for byte what it was.
constexpr int kPlainCensusVersion = 1;
constexpr int kDigestCensusVersion = 2;
constexpr int kCodedCensusVersion = 3;
constexpr int kDeepestCensusNesting = 4;
constexpr std::int64_t kMostInCensus = std::int64_t{1} << 60;

std::string checksum_of(std::string_view text) {
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string as_json_text(std::string_view text, bool in_ascii) {
  try {
    return CensusJson(text).dump(-1, ' ', in_ascii);
  } catch (const CensusJson::exception&) {
    throw InputError("the seed is not UTF-8 text");
  }
}

/// The members that follow the checksum. In ASCII, they are safe to show whatever the seed is.
std::string members_of(const Census& census, bool in_ascii) {
  const auto text = [&](std::string_view value) { return as_json_text(value, in_ascii); };
  const auto add = [](std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ",") + item;
  };
  std::string lives, names, counts, ranges, samples;
  for (const auto& [soup, lifespan] : census.longest_lived)
    add(lives, fmt::format(R"({{"lifespan":{},"soup":{}}})", lifespan, soup));
  for (const auto& [first, end] : census.ranges)
    add(ranges, fmt::format(R"({{"end":{},"first":{}}})", end, first));
  for (const auto& [apgcode, object] : census.objects) {
    const std::string key = text(apgcode);
    add(counts, fmt::format("{}:{}", key, object.count));
    add(samples, fmt::format("{}:[{}]", key, fmt::join(object.samples, ",")));
    if (const std::string_view name = common_name(apgcode, census.rule); !name.empty())
      add(names, key + ':' + text(name));
  }
  const bool has_digest = !census.rule_digest.empty();
  const std::string digest = has_digest ? R"("rule_digest":)" + text(census.rule_digest) + ',' : "";
  const int version = census.has_coded_soups() ? kCodedCensusVersion
                      : has_digest             ? kDigestCensusVersion
                                               : kPlainCensusVersion;
  const std::string uncoded =
      version == kCodedCensusVersion && !census.uncoded.empty()
          ? fmt::format(R"("uncoded":[{}],)", fmt::join(census.uncoded, ","))
          : "";
  return fmt::format(
      R"("format":"{}","growing":[{}],"longest_lived":[{}],"names":{{{}}},"objects":{{{}}},)"
      R"("over_budget":[{}],"ranges":[{}],"rule":{},{}"samples":{{{}}},"seed":{},"soups":{},)"
      R"("symmetry":{},{}"version":{})",
      kCensusFormat, fmt::join(census.growing, ","), lives, names, counts,
      fmt::join(census.over_budget, ","), ranges, text(census.rule), digest, samples,
      text(census.recipe.seed), census.soups(), text(census.recipe.symmetry), uncoded, version);
}

std::int64_t count_in(const CensusJson& json) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() > kMostInCensus)
    throw InputError("the census is damaged: a number is negative, not whole or too large");
  return json;
}

std::vector<std::int64_t> soups_in(const CensusJson& json) {
  std::vector<std::int64_t> soups;
  for (const CensusJson& soup : json) soups.push_back(count_in(soup));
  std::ranges::sort(soups);
  return soups;
}

/// Gives a stored census the name that its rule has today.
void respell_rule(Census& census) {
  // A census under a hexagonal MAP has a digest, unless it ran the mirror image.
  const auto mirror_image = mirror_image_of_map(census.rule);
  if (mirror_image && census.rule_digest.empty()) {
    census.rule = *mirror_image;
    census.rule_digest = Automaton(Rule::parse(census.rule)).digest();
  } else {
    census.rule = present_name_of(census.rule);
  }
}

bool is_in_apgcode(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

Census census_in(const CensusJson& json) {
  const CensusRecipe recipe{json.at("seed"), json.at("symmetry"), count_in(json.at("budget"))};
  Census census{recipe, json.at("rule")};
  if (json.at("version") == kDigestCensusVersion || json.contains("rule_digest"))
    census.rule_digest = json.at("rule_digest");
  respell_rule(census);
  Census content = census;
  for (const CensusJson& range : json.at("ranges")) {
    const SoupRange soups{count_in(range.at("first")), count_in(range.at("end"))};
    if (soups.first > soups.end) throw InputError("the census is damaged: a range runs backward");
    content.ranges.push_back(soups);
  }
  for (const auto& [apgcode, count] : json.at("objects").get_ref<const CensusJson::object_t&>()) {
    if (!std::ranges::all_of(apgcode, is_in_apgcode))
      throw InputError("the census is damaged: an object's name is not an apgcode");
    content.objects[apgcode] = {count_in(count), soups_in(json.at("samples").at(apgcode))};
  }
  for (const CensusJson& life : json.at("longest_lived"))
    content.longest_lived.push_back({count_in(life.at("soup")), count_in(life.at("lifespan"))});
  content.growing = soups_in(json.at("growing"));
  content.over_budget = soups_in(json.at("over_budget"));
  if (json.at("version") != kCodedCensusVersion) {
    std::ranges::merge(content.growing, content.over_budget, std::back_inserter(content.uncoded));
  } else if (json.contains("uncoded")) {
    content.uncoded = soups_in(json.at("uncoded"));
  }
  census.merge(content);
  return census;
}

Census checked_census_in(std::string_view text) {
  // The first pass keeps nothing, and the second builds straight into its owner.
  const auto limit_depth = [](int depth, CensusJson::parse_event_t, CensusJson&) {
    if (depth > kDeepestCensusNesting) throw InputError("this is not a census");
    return false;
  };
  const CensusJson nothing_kept = CensusJson::parse(text, limit_depth);
  JsonOwner owner;
  CensusJson& json = owner.value;
  std::istringstream(std::string(text)) >> json;

  if (!json.contains("format") || json.at("format").get<std::string>() != kCensusFormat)
    throw InputError("this is not a census");
  if (json.at("version") != kPlainCensusVersion && json.at("version") != kDigestCensusVersion &&
      json.at("version") != kCodedCensusVersion)
    throw InputError("this census is of a later version; use a newer Gladder");
  const std::string stated = json.at("checksum");
  json.erase("checksum");
  if (stated != checksum_of(json.dump()))
    throw InputError("the census is damaged: its checksum does not match");
  return census_in(json);
}

}  // namespace

std::string Census::to_json() const {
  const std::string checksum =
      checksum_of(fmt::format(R"({{"budget":{},{}}})", recipe.budget, members_of(*this, false)));
  return fmt::format(R"({{"budget":{},"checksum":"{}",{}}})", recipe.budget, checksum,
                     members_of(*this, true));
}

Census Census::from_json(std::string_view text, std::string_view name) {
  const auto refusal = [&](std::string_view problem) {
    return InputError(fmt::format("{}: {}", name, problem));
  };
  ReadBudget budget(name);
  require_json_within_limits(text, budget);
  try {
    return checked_census_in(text);
  } catch (const InputError& error) {
    throw refusal(error.what());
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
  ReadBudget budget(display_name(path));
  return from_json(read_text(path, budget), budget.name());
}

}  // namespace gladder::life
