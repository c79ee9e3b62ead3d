#pragma once

// The parts of which Gladder's binary files are made. A file is
//
//   "gladder KIND VERSION\n"
//   numbers, texts, named texts and patterns, in an order that its kind fixes
//   the CRC-32 of all before it, as a number
//
// A number has 8 bytes, the lowest first, and a text is its length and its bytes. Named texts are a
// number of entries, and two texts for each. A pattern is
//
//   the generation, x and y      texts in decimal; x and y place the root's top-left cell
//   the number of the root's level, or 0 if there are no cells, and then the root
//
// A square is a byte (see SquareTag) and then its four quadrants or, at 32×32 cells, a byte that
// counts its bit planes and those, as 32 rows of 4 bytes each. A square that recurs, in one pattern
// or in several, is written once.

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gladder/life/pattern.h"
#include "gladder/output_file.h"
#include "pattern/node.h"
#include "pattern/node_arena.h"
#include "read_budget.h"

struct gzFile_s;

namespace gladder::life {

using NamedTexts = std::map<std::string, std::string>;

struct BinaryKind {
  /// The word in the first line, by which messages call such a file too.
  std::string_view name;
  int version = 1;
  /// What such a file is, in full: "a checkpoint of a run".
  std::string_view description;
};

/// The file appears, whole, at `finish`. Throws FileError.
class BinaryWriter {
 public:
  BinaryWriter(const std::filesystem::path& path, const BinaryKind& kind);

  void put_number(std::uint64_t number) { put(number); }
  void put_text(std::string_view text);
  void put_texts(const NamedTexts& texts);
  /// The pattern must outlive the writer.
  void put_pattern(const Pattern& pattern);
  void finish();

 private:
  void put_bytes(std::string_view bytes);
  void put(const auto& value) { put_bytes({reinterpret_cast<const char*>(&value), sizeof value}); }
  void put_square(const NodePtr& node);
  void flush();

  OutputFile file_;
  std::string block_;
  std::uint64_t checksum_ = 0;
  std::unordered_map<const Node*, std::uint64_t> numbers_;
};

/// Reads as it goes, so that the file never has to fit in memory beside its patterns. Throws
/// FileError, or InputError unless the file is whole, of this kind and of this version.
class BinaryReader {
 public:
  BinaryReader(const std::filesystem::path& path, const BinaryKind& kind, const Context& context);

  [[nodiscard]] std::uint64_t take_number() { return take<std::uint64_t>(); }
  [[nodiscard]] std::string take_text() { return take_bytes(take_number()); }
  [[nodiscard]] NamedTexts take_texts();
  [[nodiscard]] Pattern take_pattern();
  /// Nothing that was taken can be trusted until this has returned.
  void finish();

  /// The value of a text in decimal.
  [[nodiscard]] BigInt number_in(const std::string& digits) const;
  /// Throws InputError, saying that the file is damaged.
  [[noreturn]] void refuse(std::string_view problem) const;

 private:
  [[noreturn]] void fail_to_read() const;
  std::size_t fill(void* bytes, std::size_t count);
  std::string take_up_to(std::size_t count);
  std::string take_bytes(std::size_t count);
  NodePtr take_square(int level);
  NodePtr take_branch(int level);
  NodePtr take_leaf();

  template <class T>
  T take() {
    T value{};
    if (fill(&value, sizeof value) != sizeof value) refuse("it ends too soon");
    return value;
  }

  std::string name_;
  BinaryKind kind_;
  ReadBudget budget_;
  NodeArena arena_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::uint64_t checksum_ = 0;
  std::vector<NodePtr> numbered_;
  std::array<Plane, kMaxPlanes> planes_{};  // Not on the stack, which may be 4,096 levels deep.
};

}  // namespace gladder::life
