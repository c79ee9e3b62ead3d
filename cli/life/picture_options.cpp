#include "life/picture_options.h"

#include <fmt/format.h>

#include <sstream>

#include "gladder/error.h"
#include "life/options.h"

namespace gladder::cli {

std::optional<life::Box> window_option(const Arguments& arguments) {
  const auto text = arguments.text("--window");
  if (!text) return std::nullopt;
  std::vector<BigInt> numbers;
  std::istringstream fields(*text);
  fields.exceptions(std::ios::badbit);
  for (std::string field; std::getline(fields, field, ',');) {
    numbers.push_back(parse_number("--window", field));
  }
  if (numbers.size() != 4 || numbers[2] < 1 || numbers[3] < 1) {
    throw InputError(fmt::format(
        "--window: '{}' is not the left, top, width and height, such as -10,0,64,48", *text));
  }
  return life::Box{numbers[0], numbers[1], numbers[0] + numbers[2] - 1,
                   numbers[1] + numbers[3] - 1};
}

life::Theme theme_option(const Arguments& arguments) {
  const std::string name = in_lower_case(arguments.text("--theme").value_or("light"));
  if (name == "light") return life::Theme::light;
  if (name == "dark") return life::Theme::dark;
  throw InputError(fmt::format("--theme: '{}' is not light or dark", name));
}

std::string extension_of(const std::string& file_name) {
  std::filesystem::path name = in_lower_case(file_name);
  if (name.extension() == ".gz") name = name.stem();
  return name.has_extension() ? name.extension().string().substr(1) : "";
}

}  // namespace gladder::cli
