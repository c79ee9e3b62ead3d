#include "engine/engines.h"

#include <algorithm>

#include "engine/kernel/byte_kernel.h"
#include "engine/reference/reference.h"
#include "rule/transition.h"

namespace gladder::life {
namespace {

/// Whether the pattern's own dead cells come alive with nothing near them.
bool fills_empty_space(const Setup& setup) {
  const Transition& transition = transition_of(setup.rule);
  if (const auto* const square = std::get_if<SquareTransition>(&transition)) {
    return square->lives[0] && setup.topology.is_literal();
  }
  if (const auto* const ranged = std::get_if<RangeTransition>(&transition)) {
    return std::ranges::any_of(ranged->birth, [](auto counts) { return counts.low <= 0; });
  }
  return from_empty_space(std::get<TreeTransition>(transition)) != 0;
}

}  // namespace

std::string_view name_of(Engine engine) {
  constexpr std::array<std::string_view, 5> kNames = {"auto", "reference", "dense", "sparse",
                                                      "hash"};
  return kNames.at(static_cast<std::size_t>(engine));
}

std::optional<std::string> objection_to(Engine engine, const Setup& setup) {
  const bool finite = setup.topology.width() > 0 && setup.topology.height() > 0;
  if (fills_empty_space(setup)) {
    if (!finite) return "the rule fills empty space, so it needs a bounded grid, such as :T100,100";
    if (engine == Engine::sparse || engine == Engine::hash) {
      return "it skips empty space, which this rule fills; use the dense engine";
    }
  }
  if (engine == Engine::dense && !finite) {
    return "it needs a bounded grid; give the board edges, or use another engine";
  }
  if (engine == Engine::hash &&
      std::holds_alternative<RangeTransition>(transition_of(setup.rule))) {
    return "it runs only rules on a 3×3 square; use the sparse or the dense engine";
  }
  return std::nullopt;
}

std::unique_ptr<Stepper> make_engine(Engine engine, const Setup& setup) {
  const bool on_bits = std::holds_alternative<SquareTransition>(transition_of(setup.rule));
  switch (engine) {
    case Engine::dense:
      return on_bits ? make_dense_bits(setup) : make_dense_bytes(setup);
    case Engine::sparse:
      return on_bits ? make_sparse_bits(setup) : make_sparse_bytes(setup);
    case Engine::hash:
      return setup.topology.edges() == Edges::plane ? make_hash_plane(setup)
                                                    : make_hash_bounded(setup);
    default:
      return make_reference_engine(setup.rule, setup.topology);
  }
}

}  // namespace gladder::life
