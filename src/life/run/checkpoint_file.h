#pragma once

// The stored form of a checkpoint. It is binary, because a large pattern is saved many times. In
// the terms of binary_file.h, it is "gladder checkpoint 1", the identity, the notes and one
// pattern.

#include <filesystem>

#include "gladder/context.h"
#include "gladder/life/pattern.h"
#include "run/binary_file.h"

namespace gladder::life {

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
