#include "run/checkpoint_file.h"

namespace gladder::life {
namespace {

constexpr BinaryKind kCheckpointKind = {"checkpoint", 1, "a checkpoint of a run"};

}  // namespace

void write_checkpoint_file(const std::filesystem::path& path, const NamedTexts& identity,
                           const NamedTexts& notes, const Pattern& pattern) {
  BinaryWriter writer(path, kCheckpointKind);
  writer.put_texts(identity);
  writer.put_texts(notes);
  writer.put_pattern(pattern);
  writer.finish();
}

StoredRun read_checkpoint_file(const std::filesystem::path& path, const Context& context) {
  BinaryReader reader(path, kCheckpointKind, context);
  StoredRun run{reader.take_texts(), reader.take_texts(), reader.take_pattern()};
  reader.finish();
  return run;
}

}  // namespace gladder::life
