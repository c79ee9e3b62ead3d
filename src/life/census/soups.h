#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "gladder/life/pattern.h"

struct evp_md_ctx_st;

namespace gladder::life {

struct Soup {
  static constexpr int kSide = 32;

  [[nodiscard]] Pattern pattern() const;

  /// The cell at (x, y) is bit x of row y.
  std::array<std::uint32_t, kSide> rows{};
};

/// apgsearch's soups for one seed and symmetry.
class SoupMaker {
 public:
  /// Throws InputError for an unknown symmetry.
  SoupMaker(std::string seed, std::string_view symmetry);

  [[nodiscard]] Soup soup(std::int64_t number);

 private:
  struct Symmetry;
  static const Symmetry& symmetry_named(std::string_view name);

  std::string seed_;
  const Symmetry& symmetry_;
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> digest_;
};

}  // namespace gladder::life
