#include "output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "gladder/error.h"
#include "progress_bar.h"

namespace gladder::cli {

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

bool wants_colour() { return is_terminal(Stream::kOut) && std::getenv("NO_COLOR") == nullptr; }

void note(std::string_view message) {
  erase_progress_bar();
  std::cerr << "gladder: " + harmless(message, "\n") + '\n';
}

std::string explain(const Error& error) {
  std::string message = error.what();
  switch (error.remedy()) {
    case Remedy::more_memory:
      return message + " with --memory";
    case Remedy::rule_folder:
      return message +
             " with --rules-dir or in $GLADDER_RULES; `gladder life rules` lists the names";
    case Remedy::other_format:
      return message + " with --format";
    case Remedy::macrocell_file:
      return message + " with -o FILE.mc, or ask for the figures with --json";
    case Remedy::allow_explosions:
      return message + " with --allow-explosions";
    case Remedy::encoding:
      return message + " with --encoding";
    case Remedy::column:
      return message + " with --column";
    case Remedy::affixes:
      return message + " with --affixes";
    default:
      return message;
  }
}

void print_table(const Record& record, int width) {
  for (const auto& [name, value] : record.fields()) {
    std::string label = name;
    std::ranges::replace(label, '_', ' ');
    std::cout << fmt::format("{:<{}}", label, width);
    const auto print = [&]<class T>(const T& content) {
      if constexpr (std::is_same_v<T, std::string>) {
        std::cout << harmless(content);
      } else if constexpr (std::is_same_v<T, BigInt> || std::is_same_v<T, double>) {
        std::cout << content;
      } else {
        std::cout << value.to_json();
      }
    };
    std::visit(print, value.content());
    std::cout << '\n';
  }
}

void require_separate_files(const Arguments& arguments, const std::vector<std::string>& options) {
  std::map<std::filesystem::path, std::string> taken;
  for (const std::string& option : options) {
    const auto name = arguments.text(option);
    if (!name || name == "-") continue;
    std::error_code unusable;  // Opening it will say why.
    const auto file = weakly_canonical(std::filesystem::absolute(*name, unusable), unusable);
    if (unusable || is_character_file(file, unusable)) continue;
    if (const auto [other, is_new] = taken.emplace(file, option); !is_new) {
      throw InputError(
          fmt::format("{}: {} would overwrite the {} file; give them different names", *name,
                      option, other->second.starts_with("--") ? other->second.substr(2) : "input"));
    }
  }
}

Output::Output(const std::string& name) {
  if (name != "-") file_.emplace(name);
}

std::ostream& Output::stream() { return file_ ? file_->stream() : std::cout; }

void Output::commit() {
  if (file_) {
    file_->commit();
  } else {
    std::cout.flush();
  }
}

}  // namespace gladder::cli
