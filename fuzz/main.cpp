#include <cstdint>
#include <cstdlib>
#include <map>

#include "harness.h"
#include "targets.h"

namespace gladder::fuzz {
namespace {

using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string_view, Target> targets = {
      {"command", fuzz_command}, {"container", fuzz_container}, {"engines", fuzz_engines},
      {"pattern", fuzz_pattern}, {"rule", fuzz_rule},           {"stored", fuzz_stored},
      {"viewer", fuzz_viewer},   {"words", fuzz_words}};
  const char* const name = std::getenv("GLADDER_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "$GLADDER_FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace gladder::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto target = gladder::fuzz::chosen_target();
  target({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
