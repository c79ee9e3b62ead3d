#pragma once

// The stored form of a checkpoint. It is binary, because a large pattern is saved many times.
//
//   "gladder checkpoint 1\n"
//   the identity and the notes   each a number of entries, and two texts for each
//   the generation, x and y      texts in decimal; x and y place the root's top-left cell
//   the number of the root's level, or 0 if there are no cells, and then the root
//   the CRC-32 of all before it
//
// A number has 8 bytes, the lowest first, and a text is its length and its bytes. A square is a
// byte (see SquareTag) and then its four quadrants or, at 32×32 cells, a byte that counts its bit
// planes and those, as 32 rows of 4 bytes each.

#include <filesystem>
#include <map>
#include <string>

#include "gladder/context.h"
#include "gladder/life/pattern.h"

namespace gladder::life {

using NamedTexts = std::map<std::string, std::string>;

struct StoredRun {
  NamedTexts identity;
  NamedTexts notes;
  Pattern pattern;
};

void write_checkpoint_file(const std::filesystem::path& path, const NamedTexts& identity,
                           const NamedTexts& notes, const Pattern& pattern);
/// Throws FileError, or InputError unless the file is a whole checkpoint of a known version.
[[nodiscard]] StoredRun read_checkpoint_file(const std::filesystem::path& path,
                                             const Context& context);

}  // namespace gladder::life
