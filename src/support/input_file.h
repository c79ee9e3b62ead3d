#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace gladder {

class ReadBudget;

/// A file, or stdin for "-", that is read once from start to end. Its functions throw FileError.
class InputFile {
 public:
  InputFile(const std::filesystem::path& path, ReadBudget& budget);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// The bytes that come next, without taking them. Empty at the end.
  [[nodiscard]] std::string_view peek();
  /// Takes them. They are valid until the next call.
  [[nodiscard]] std::string_view next_block();
  /// Takes all that is left, and claims it from the budget.
  [[nodiscard]] std::string read_rest();
  /// From 0 to 1. It stays 0 for a pipe, whose size is unknown.
  [[nodiscard]] double share_read() const;

 private:
  /// Fills `room` unless the file ends, and returns how many bytes it got.
  std::size_t fill(std::span<char> room);

  ReadBudget& budget_;
  std::string name_;
  int descriptor_;
  std::size_t size_ = 0;
  std::size_t bytes_read_ = 0;
  bool has_ended_ = false;
  std::string block_;
  std::string_view peeked_;
};

}  // namespace gladder
