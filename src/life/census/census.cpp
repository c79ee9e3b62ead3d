// Merging censuses.

#include "gladder/life/census.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "rule/stored_name.h"
#include "text_input.h"

namespace gladder::life {
namespace {

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

void append_sorted(std::vector<std::int64_t>& to, const std::vector<std::int64_t>& more) {
  append(to, more);
  std::inplace_merge(to.begin(), to.end() - std::ssize(more), to.end());
}

std::vector<SoupRange> joined(std::vector<SoupRange> ranges, const std::vector<SoupRange>& more) {
  append(ranges, more);
  std::ranges::sort(ranges, {}, &SoupRange::first);
  std::vector<SoupRange> result;
  for (const SoupRange& range : ranges) {
    if (result.empty() || range.first > result.back().end) {
      result.push_back(range);
    } else if (range.first == result.back().end) {
      result.back().end = range.end;
    } else {
      throw InputError(
          fmt::format("soups {} to {} are in both censuses, and would be counted twice",
                      range.first, std::min(range.end, result.back().end) - 1));
    }
  }
  return result;
}

std::string describe(const Census& census) {
  return fmt::format("seed '{}', rule {}, symmetry {} and budget {}", excerpt(census.recipe.seed),
                     excerpt(census.rule), excerpt(census.recipe.symmetry), census.recipe.budget);
}

}  // namespace

std::int64_t Census::soups() const {
  std::int64_t count = 0;
  for (const SoupRange& range : ranges) count += range.end - range.first;
  return count;
}

std::vector<SoupRange> Census::missing(SoupRange range) const {
  std::vector<SoupRange> gaps;
  for (const SoupRange& counted : ranges) {
    const std::int64_t end = std::min(counted.first, range.end);
    if (range.first < end) gaps.push_back({range.first, end});
    range.first = std::max(range.first, counted.end);
  }
  if (range.first < range.end) gaps.push_back(range);
  return gaps;
}

std::int64_t Census::lifespan_to_beat() const {
  return longest_lived.size() < kLongestLived ? 0 : longest_lived.back().lifespan;
}

bool Census::has_coded_soups() const {
  return uncoded.size() < growing.size() + over_budget.size();
}

void Census::merge(const Census& other) {
  if (rule != other.rule && mirror_image_of_map(rule) == other.rule) {
    throw InputError(fmt::format(
        "a census under {} cannot be joined to one under {}, its mirror image, which Gladder 0.1.0 "
        "ran in its place; continue each under its own rule",
        rule, other.rule));
  }
  if (recipe != other.recipe || rule != other.rule) {
    throw InputError(fmt::format("a census with {} cannot be joined to one with {}",
                                 describe(*this), describe(other)));
  }
  if (!rule_digest.empty() && !other.rule_digest.empty() && rule_digest != other.rule_digest) {
    throw InputError(fmt::format(
        "the censuses were taken under different rules that are both named {}; use the same rule "
        "file for both",
        excerpt(rule)));
  }
  ranges = joined(ranges, other.ranges);
  if (rule_digest.empty()) rule_digest = other.rule_digest;
  for (const auto& [apgcode, more] : other.objects) {
    Object& object = objects[apgcode];
    object.count += more.count;
    append_sorted(object.samples, more.samples);
    object.samples.resize(std::min(object.samples.size(), kSamples));
  }
  append(longest_lived, other.longest_lived);
  std::ranges::sort(longest_lived, {},
                    [](const LongLived& life) { return std::pair(-life.lifespan, life.soup); });
  longest_lived.resize(std::min(longest_lived.size(), kLongestLived));
  append_sorted(growing, other.growing);
  append_sorted(over_budget, other.over_budget);
  append_sorted(uncoded, other.uncoded);
}

}  // namespace gladder::life
