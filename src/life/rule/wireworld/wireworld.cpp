#include "rule/wireworld/wireworld.h"

#include "rule/diagram.h"

namespace gladder::life {

std::optional<RuleDefinition> parse_wireworld(std::string_view text) {
  if (text != "WireWorld") return std::nullopt;
  enum { kEmpty, kHead, kTail, kWire };
  const auto count_heads = [](int centre, Summary heads, unsigned, int state) {
    return centre == kWire && state == kHead ? heads + 1 : heads;
  };
  const auto decide = [](int centre, Summary heads) {
    if (centre == kEmpty) return kEmpty;
    if (centre == kHead) return kTail;
    return centre == kWire && (heads == 1 || heads == 2) ? kHead : kWire;
  };
  return RuleDefinition{"WireWorld",
                        diagram_from_summary(kWire + 1, 8, count_heads, decide),
                        {{kHead, {0, 128, 255}}, {kTail, {255, 255, 255}}, {kWire, {255, 128, 0}}}};
}

}  // namespace gladder::life
