#pragma once

#include <cstdint>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

/// A round of SplitMix64. Digests are stored, so unlike `mix` and `Node::hash` it may never change.
constexpr std::uint64_t digest_with(std::uint64_t digest, std::uint64_t word) {
  digest = (digest ^ word) + 0x9e3779b97f4a7c15;
  digest = (digest ^ (digest >> 30)) * 0xbf58476d1ce4e5b9;
  digest = (digest ^ (digest >> 27)) * 0x94d049bb133111eb;
  return digest ^ (digest >> 31);
}

constexpr std::uint64_t digest_with(std::uint64_t digest, std::string_view text) {
  for (const unsigned char byte : text) digest = digest_with(digest, byte);
  return digest;
}

/// Equal for rules that do the same, whether they come as a spelling, a table or a tree.
[[nodiscard]] std::uint64_t digest_of(const RuleDefinition& rule);

}  // namespace gladder::life
