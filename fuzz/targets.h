#pragma once

// A target takes any bytes. It returns if the product answers rightly or refuses with an Error.

#include <string_view>

namespace gladder::fuzz {

void fuzz_command(std::string_view input);
void fuzz_container(std::string_view input);
void fuzz_engines(std::string_view input);
void fuzz_pattern(std::string_view input);
void fuzz_rule(std::string_view input);
void fuzz_stored(std::string_view input);
void fuzz_viewer(std::string_view input);
void fuzz_words(std::string_view input);

}  // namespace gladder::fuzz
