#include "ladder/shared_options.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <random>

#include "gladder/error.h"
#include "ladder/list_options.h"

namespace gladder::cli {

std::vector<Parameter> extended(std::vector<Parameter> own, const std::vector<Parameter>& more) {
  own.insert(own.end(), more.begin(), more.end());
  return own;
}

std::vector<Parameter> with_constraint_options(std::vector<Parameter> parameters) {
  return with_list_options(
      extended(std::move(parameters), {{"--avoid W,..", "Words that no ladder may use"},
                                       {"--via W,..", "Words to pass through, in this order"},
                                       {"--allow-unlisted", "The goal need not be in the list"}}));
}

ladder::Constraints read_constraints(const Arguments& arguments) {
  return {.avoid = split_words(arguments.all("--avoid")),
          .via = split_words(arguments.all("--via")),
          .allow_unlisted_goal = arguments.has("--allow-unlisted")};
}

std::string output_format_name(const Arguments& arguments) {
  std::filesystem::path name = *arguments.text("--output");
  if (name.extension() == ".gz") name = name.stem();
  const std::string format = name == "-" ? "json" : name.extension().string().erase(0, 1);
  return in_lower_case(arguments.text("--format").value_or(format));
}

std::uint64_t read_ladder_seed(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--seed");
  if (!text) return std::random_device()();
  std::uint64_t seed = 0;
  const char* const end = text->data() + text->size();
  const auto [stop, status] = std::from_chars(text->data(), end, seed);
  if (status == std::errc() && stop == end) return seed;
  // Kept below 2^53, so that it survives a trip through JSON.
  constexpr std::uint64_t kPrime = (std::uint64_t{1} << 53) - 111;
  for (seed = 1; const unsigned char byte : *text) seed = (seed * 257 + byte) % kPrime;
  return seed;
}

int read_ladder_threads(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("--threads", 0, 1024).value_or(0));
}

std::vector<std::string> split_words(const std::vector<std::string>& texts) {
  constexpr std::string_view kBetween = ",; \t\r\n[]\"";
  std::vector<std::string> words;
  for (std::string text : texts) {
    for (const std::string_view arrow : {"->", "→"}) {
      for (std::size_t at = 0; (at = text.find(arrow, at)) != std::string::npos;) {
        text.replace(at, arrow.size(), arrow.size(), ' ');
      }
    }
    for (std::size_t at = 0; (at = text.find_first_not_of(kBetween, at)) != std::string::npos;) {
      words.push_back(text.substr(at, text.find_first_of(kBetween, at) - at));
      at += words.back().size();
    }
  }
  return words;
}

void allow_only_one_of(const Arguments& arguments, const std::vector<std::string>& names) {
  std::vector<std::string> given = names;
  std::erase_if(given, [&](const std::string& name) { return !arguments.has(name); });
  if (given.size() < 2) return;
  throw InputError(fmt::format("{} and {} do not go together; give one", given[0], given[1]));
}

}  // namespace gladder::cli
