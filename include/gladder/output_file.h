#pragma once

#include <filesystem>
#include <memory>
#include <ostream>

namespace gladder {

/// A file that appears whole or not at all.
///
/// Text goes to a temporary file beside the target, which `commit` moves into place. Without a
/// commit the old file stays as it was. A name that ends in ".gz" is compressed. Devices and pipes
/// are written directly.
class OutputFile {
 public:
  /// Throws FileError if the file cannot be written, so open it before the long work.
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();

  [[nodiscard]] std::ostream& stream();
  /// Throws FileError if any write failed.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gladder
