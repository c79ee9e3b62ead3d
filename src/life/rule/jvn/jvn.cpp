// Signals travel along arrows, which are ordinary or special. An excited arrow fires at the cell in
// front of it. That excites an arrow of its own kind and destroys one of the other kind. In empty
// ground it starts a sequence of sensitised states, in which the next few signals choose what is
// built. A confluent cell is an AND gate with a delay, and feeds the arrows around it.
//
// Nobili32 lets signals cross in a confluent, and lets one that has no output hold its signal.
// Hutton32 has the crossings too, and lets an arm of arrows extend and retract by itself.

#include "rule/jvn/jvn.h"

#include <array>
#include <bit>
#include <cstdint>

#include "rule/diagram.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {
namespace jvn {

enum class Variant { von_neumann, nobili, hutton };

struct Member {
  Variant variant;
  std::string_view name;
  std::string_view former_name;
  int states;
};

constexpr auto kMembers = std::to_array<Member>({{Variant::von_neumann, "JvN29", "JvN-29", 29},
                                                 {Variant::nobili, "Nobili32", "JvN-32", 32},
                                                 {Variant::hutton, "Hutton32", "modJvN-32", 32}});

const Member* find_member(std::string_view text) {
  const std::string lower = lower_case(text);
  for (const Member& member : kMembers) {
    if (lower == lower_case(member.name) || lower == lower_case(member.former_name)) return &member;
  }
  return nullptr;
}

// States 1 to 8 are sensitised. An arrow adds its direction to kOrdinary or kSpecial.
constexpr int kGround = 0;
constexpr int kOrdinary = 9;
constexpr int kSpecial = 17;
constexpr int kExcited = 4;
// A confluent adds kCharged if it will feed after the next step, and kFeeding if it does now.
constexpr int kConfluent = 25;
constexpr int kCharged = 1;
constexpr int kFeeding = 2;
constexpr int kCrossingAlongRow = 29;
constexpr int kCrossingAlongColumn = 30;
constexpr int kCrossingBothWays = 31;

// Directions are 0 to 3: east, north, west, south. A set of them has a bit for each.
using Directions = std::uint8_t;
constexpr Directions kRow = 0b0101;
constexpr Directions kColumn = 0b1010;

constexpr int opposite(int direction) { return direction ^ 2; }

/// The direction from a neighbour to the centre.
constexpr int direction_from(unsigned cell) {
  return cell == 0040 ? 0 : cell == 0002 ? 1 : cell == 0010 ? 2 : 3;
}

constexpr bool is_arrow(int state) { return state >= kOrdinary && state < kConfluent; }
constexpr bool is_special(int arrow) { return arrow >= kSpecial; }
constexpr bool is_excited(int arrow) { return ((arrow - kOrdinary) & kExcited) != 0; }
constexpr int direction_of(int arrow) { return (arrow - kOrdinary) % 4; }
constexpr int ordinary(int direction) { return kOrdinary + direction % 4; }
constexpr int special(int direction) { return kSpecial + direction % 4; }
constexpr bool is_quiet_special(int state) { return state >= kSpecial && state <= special(3); }

constexpr bool feeds(int state, int direction) {
  if (state == kCrossingAlongRow) return direction % 2 == 0;
  if (state == kCrossingAlongColumn) return direction % 2 == 1;
  return state >= kConfluent + kFeeding;
}

/// Each set holds the directions from such neighbours to the centre. An arrow does not care where
/// a signal comes from, so for it a set is just 0 or 1.
struct Surroundings {
  Directions ordinary_fire = 0;
  Directions special_fire = 0;
  Directions feeding = 0;
  /// Ordinary arrows that aim at the centre; then special ones; then all the other arrows.
  Directions inputs = 0;
  Directions special_inputs = 0;
  Directions outputs = 0;
  /// For Hutton's arrows, a state that acts as the one in front does.
  std::uint16_t front = 0;
};

Surroundings around_ground(Surroundings seen, int direction, int state) {
  if (is_arrow(state) && is_excited(state) && direction_of(state) == direction) {
    (is_special(state) ? seen.special_fire : seen.ordinary_fire) |= 1U << direction;
  }
  return seen;
}

Surroundings around_arrow(Variant variant, int arrow, Surroundings seen, int direction, int state) {
  const bool is_in_front = direction == opposite(direction_of(arrow));
  if (is_in_front && variant == Variant::hutton) {
    seen.front = state < kOrdinary ? state : is_quiet_special(state) ? kSpecial : kOrdinary;
  }
  if (!is_in_front && feeds(state, direction)) seen.feeding = 1;
  if (!is_arrow(state) || direction_of(state) != direction) return seen;
  if (variant == Variant::hutton && is_special(arrow) && !is_special(state)) seen.inputs = 1;
  if (is_excited(state) && (!is_in_front || is_special(state) != is_special(arrow))) {
    (is_special(state) ? seen.special_fire : seen.ordinary_fire) = 1;
  }
  return seen;
}

Surroundings around_confluent(Surroundings seen, int direction, int state) {
  if (!is_arrow(state) || seen.special_fire != 0) return seen;
  if (direction_of(state) != direction) {
    seen.outputs |= 1U << direction;
  } else if (!is_special(state)) {
    seen.inputs |= 1U << direction;
    if (is_excited(state)) seen.ordinary_fire |= 1U << direction;
  } else if (is_excited(state)) {
    return {.special_fire = 1};  // It is destroyed, whatever else is near.
  } else {
    seen.special_inputs |= 1U << direction;
  }
  return seen;
}

int next_sensitised(int state, const Surroundings& seen) {
  constexpr std::array kWithoutSignal = {0, 2, 4, 6, 8, 12, 18, 20, 9};
  constexpr std::array kWithSignal = {1, 3, 5, 7, 11, 17, 19, 25, 10};
  return (seen.ordinary_fire | seen.special_fire) != 0 ? kWithSignal[state] : kWithoutSignal[state];
}

/// Hutton's rule builds relative to the direction of the arrow that fires.
int next_hutton_sensitised(int state, const Surroundings& seen) {
  const unsigned fire = seen.ordinary_fire | seen.special_fire;
  if (fire == 0) return std::array{0, 2, 4, 6, 8, 7, 17, 15, 8}[state];
  const int ahead = std::countr_zero(fire);
  const int left = ahead + 1;
  const int back = ahead + 2;
  const int right = ahead + 3;
  if (seen.ordinary_fire == 0) {
    return std::array{ordinary(ahead), 2, 4, 6, 8, ordinary(right), special(left), special(right),
                      ordinary(ahead)}[state];
  }
  // Golly takes a special arrow that fires first for an ordinary one, 8 states further on.
  const bool is_first_special = ((seen.special_fire >> ahead) & 1) != 0;
  const int from_five = is_first_special ? kConfluent + ahead : special(ahead);
  return std::array{
      1, 3, 5, 7, ordinary(back), from_five, special(back), kConfluent, ordinary(left)}[state];
}

int next_arrow(int arrow, const Surroundings& seen) {
  if ((is_special(arrow) ? seen.ordinary_fire : seen.special_fire) != 0) return kGround;
  const int quiet = is_excited(arrow) ? arrow - kExcited : arrow;
  return (seen.ordinary_fire | seen.special_fire | seen.feeding) != 0 ? quiet + kExcited : quiet;
}

int next_hutton_ordinary(int arrow, const Surroundings& seen) {
  const int front = seen.front;
  const bool excited = is_excited(arrow);
  if (seen.special_fire != 0) return kGround;
  if ((seen.ordinary_fire | seen.feeding) != 0) {
    if (front == 8 || is_quiet_special(front) || front == (excited ? 4 : 5)) return kGround;
    if (excited && front == 7) return 1;
  } else if (excited) {
    if (front == 7) return kGround;
    if (front <= 3) return special(direction_of(arrow)) + kExcited;
  }
  return next_arrow(arrow, seen);
}

int next_hutton_special(int arrow, const Surroundings& seen) {
  const int direction = direction_of(arrow);
  if (!is_excited(arrow) || seen.front >= kOrdinary) return next_arrow(arrow, seen);
  if (seen.front == kGround) return seen.special_fire != 0 ? arrow : special(direction);
  if (seen.inputs == 0) return next_arrow(arrow, seen);
  if (seen.front <= 4) return seen.ordinary_fire != 0 ? ordinary(direction) + kExcited : arrow;
  return seen.ordinary_fire != 0 ? kGround : ordinary(direction);
}

int crossing(const Surroundings& seen) {
  const bool along_row = (seen.ordinary_fire & kRow) != 0;
  if ((seen.ordinary_fire & kColumn) == 0) return along_row ? kCrossingAlongRow : kConfluent;
  return along_row ? kCrossingBothWays : kCrossingAlongColumn;
}

int next_confluent(Variant variant, int state, const Surroundings& seen) {
  if (seen.special_fire != 0) return kGround;
  const bool all_fire = seen.inputs != 0 && seen.ordinary_fire == seen.inputs;
  if (variant == Variant::nobili) {
    const auto passes = [&](Directions axis) {
      return (seen.inputs & axis) != 0 && (seen.outputs & axis) != 0;
    };
    if (passes(kRow) && passes(kColumn)) return crossing(seen);
    if (state >= kCrossingAlongRow) state = kConfluent;
    if (seen.outputs == 0 && !all_fire) return state;
  } else if (variant == Variant::hutton) {
    const Directions arriving = seen.inputs | seen.special_inputs;
    const bool is_junction = std::popcount(arriving) == 2 && std::popcount(seen.outputs) == 2;
    if (state >= kCrossingAlongRow || (state == kConfluent && is_junction)) return crossing(seen);
  }
  const bool is_charged = ((state - kConfluent) & kCharged) != 0;
  return kConfluent + (all_fire ? kCharged : 0) + (is_charged ? kFeeding : 0);
}

TreeTransition diagram_of(const Member& member) {
  const Variant variant = member.variant;
  const auto include = [&](int centre, Summary summary, unsigned cell, int state) {
    const auto seen = std::bit_cast<Surroundings>(summary);
    const int direction = direction_from(cell);
    if (centre < kOrdinary) return std::bit_cast<Summary>(around_ground(seen, direction, state));
    return std::bit_cast<Summary>(is_arrow(centre)
                                      ? around_arrow(variant, centre, seen, direction, state)
                                      : around_confluent(seen, direction, state));
  };
  const auto decide = [&](int centre, Summary summary) {
    const auto seen = std::bit_cast<Surroundings>(summary);
    if (centre >= kConfluent) return next_confluent(variant, centre, seen);
    if (variant != Variant::hutton) {
      return is_arrow(centre) ? next_arrow(centre, seen) : next_sensitised(centre, seen);
    }
    if (!is_arrow(centre)) return next_hutton_sensitised(centre, seen);
    return is_special(centre) ? next_hutton_special(centre, seen)
                              : next_hutton_ordinary(centre, seen);
  };
  return diagram_from_summary(member.states, 4, include, decide);
}

/// Ordinary arrows are blue, or green when excited; special ones red, or purple; confluents yellow.
Colour colour_of(int state) {
  const auto rgb = [](int red, int green, int blue) {
    return Colour{static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
                  static_cast<std::uint8_t>(blue)};
  };
  if (state < kOrdinary) return rgb(255, 90 + 16 * state, 20 * state);
  if (state >= kCrossingAlongRow) return rgb(200, 255, 255 - 40 * (state - kCrossingAlongRow));
  if (state >= kConfluent) return rgb(255, 255 - 30 * (state - kConfluent), 0);
  const int tint = 20 * direction_of(state);
  if (is_special(state)) {
    return is_excited(state) ? rgb(190 + tint, 50, 255) : rgb(255, 50 + tint, 50 + tint);
  }
  return is_excited(state) ? rgb(30 + tint, 255, 30 + tint) : rgb(80 + tint, 80 + tint, 255);
}

}  // namespace jvn
}  // namespace

std::optional<std::string_view> jvn_name_of(std::string_view text) {
  const jvn::Member* const member = jvn::find_member(text);
  if (member == nullptr) return std::nullopt;
  return member->name;
}

std::optional<RuleDefinition> parse_jvn(std::string_view text) {
  const jvn::Member* const member = jvn::find_member(text);
  if (member == nullptr) return std::nullopt;
  RuleDefinition rule{std::string(member->name), jvn::diagram_of(*member)};
  for (int state = 1; state < member->states; ++state) rule.colours[state] = jvn::colour_of(state);
  rule.yields_to_file = true;
  return rule;
}

}  // namespace gladder::life
