#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pattern/position.h"

struct evp_md_ctx_st;

namespace gladder::life {

/// apgsearch's soups for one seed and symmetry.
class SoupMaker {
 public:
  /// Throws InputError for an unknown symmetry.
  SoupMaker(std::string seed, std::string_view symmetry);

  /// The cells, from (0, 0). One where images overlap may be listed twice.
  [[nodiscard]] std::span<const Position> cells(std::int64_t number);

 private:
  struct Symmetry;
  static const Symmetry& symmetry_named(std::string_view name);

  std::string seed_;
  const Symmetry& symmetry_;
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> digest_;
  std::vector<Position> cells_;
};

}  // namespace gladder::life
