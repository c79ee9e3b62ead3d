#include "run/checkpoint_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <memory>
#include <system_error>
#include <unordered_map>

#include "gladder/error.h"
#include "gladder/output_file.h"
#include "pattern/node_arena.h"
#include "pattern/tree.h"
#include "read_budget.h"

namespace gladder::life {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie");

constexpr std::string_view kCheckpointTitle = "gladder checkpoint ";
constexpr std::string_view kCheckpointVersion = "1\n";
constexpr std::size_t kCheckpointBlock = std::size_t{1} << 16;

enum class SquareTag : std::uint8_t {
  empty,
  single,
  /// It may recur, and gets the next number once its content is through.
  numbered,
  /// No content follows, but such a number.
  repeat,
};

class CheckpointWriter {
 public:
  explicit CheckpointWriter(std::ostream& out) : out_(out) {}

  void put_bytes(std::string_view bytes) {
    block_ += bytes;
    if (block_.size() >= kCheckpointBlock) flush();
  }
  void put(const auto& value) { put_bytes({reinterpret_cast<const char*>(&value), sizeof value}); }
  void put_number(std::uint64_t number) { put(number); }

  void put_text(std::string_view text) {
    put_number(text.size());
    for (std::size_t at = 0; at < text.size(); at += kCheckpointBlock)
      put_bytes(text.substr(at, kCheckpointBlock));
  }

  void put_texts(const NamedTexts& texts) {
    put_number(texts.size());
    for (const auto& [name, text] : texts) {
      put_text(name);
      put_text(text);
    }
  }

  void put_square(const NodePtr& node) {
    if (!node) return put(SquareTag::empty);
    const bool may_recur = node->is_shared();
    if (const auto found = may_recur ? numbers_.find(node.get()) : numbers_.end();
        found != numbers_.end()) {
      put(SquareTag::repeat);
      return put_number(found->second);
    }
    put(may_recur ? SquareTag::numbered : SquareTag::single);
    if (node->is_leaf()) {
      put(static_cast<std::uint8_t>(node->planes().size()));
      for (const Plane& plane : node->planes()) put(plane);
    } else {
      for (const NodePtr& part : node->quadrants()) put_square(part);
    }
    if (may_recur) numbers_.emplace(node.get(), numbers_.size());
  }

  void finish() {
    flush();
    put_number(checksum_);
    flush();
  }

 private:
  void flush() {
    checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(block_.data()), block_.size());
    out_ << block_;
    block_.clear();
  }

  std::ostream& out_;
  std::string block_;
  uLong checksum_ = 0;
  std::unordered_map<const Node*, std::uint64_t> numbers_;
};

/// Reads as it goes, so that the file never has to fit in memory beside its pattern.
class CheckpointReader {
 public:
  CheckpointReader(const std::filesystem::path& path, const Context& context)
      : name_(path.string()),
        budget_(name_, context),
        arena_(context.memory, budget_.subject()),
        file_(gzopen(path.c_str(), "rbe"), gzclose) {
    if (!file_) fail_to_read();
    gzbuffer(file_.get(), kCheckpointBlock);
  }

  StoredRun read() {
    if (take_up_to(kCheckpointTitle.size()) != kCheckpointTitle) {
      throw InputError(fmt::format(
          "{}: this is not a checkpoint of a run, or a damaged one; name a new file", name_));
    }
    if (take_bytes(kCheckpointVersion.size()) != kCheckpointVersion) {
      throw InputError(fmt::format(
          "{}: this checkpoint is of a later version, or damaged; use a newer Gladder", name_));
    }
    NamedTexts identity = take_texts();
    NamedTexts notes = take_texts();
    const std::string generation = take_text();
    const std::string x = take_text();
    const std::string y = take_text();
    const auto level = take<std::uint64_t>();
    if (level != 0 && (level < kLeafLevel || level > kMaxLevel)) refuse("its size is impossible");
    NodePtr root = level == 0 ? NodePtr() : take_square(static_cast<int>(level));
    const uLong checksum = checksum_;
    if (take<std::uint64_t>() != checksum) refuse("its checksum does not match");
    if (!take_up_to(1).empty()) refuse("there is more after its end");
    if (generation.starts_with('-')) refuse("its generation is negative");
    return {std::move(identity), std::move(notes),
            Tree::pattern(std::move(root), {number_in(x), number_in(y)})
                .with_generation(number_in(generation))};
  }

 private:
  [[noreturn]] void refuse(std::string_view problem) const {
    throw InputError(fmt::format(
        "{}: the checkpoint is damaged: {}; restore a copy, or delete it to start again", name_,
        problem));
  }

  [[noreturn]] void fail_to_read() const {
    const std::string cause = std::generic_category().message(errno);
    throw FileError(fmt::format("{}: cannot read: {}", name_, cause));
  }

  std::size_t fill(void* bytes, std::size_t count) {
    budget_.note_progress(count);
    const std::size_t filled = gzfread(bytes, 1, count, file_.get());
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) fail_to_read();
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK) refuse("its gzip data is broken");
    checksum_ = crc32_z(checksum_, static_cast<const Bytef*>(bytes), filled);
    return filled;
  }

  std::string take_up_to(std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(fill(bytes.data(), count));
    return bytes;
  }

  /// A block at a time, so that a damaged length claims no memory.
  std::string take_bytes(std::size_t count) {
    std::string bytes;
    while (bytes.size() < count) {
      const std::string block = take_up_to(std::min(count - bytes.size(), kCheckpointBlock));
      if (block.empty()) refuse("it ends too soon");
      budget_.claim_append(bytes, block.size());
      bytes += block;
    }
    return bytes;
  }

  template <class T>
  T take() {
    T value{};
    if (fill(&value, sizeof value) != sizeof value) refuse("it ends too soon");
    return value;
  }

  std::string take_text() { return take_bytes(take<std::uint64_t>()); }

  NamedTexts take_texts() {
    NamedTexts texts;
    for (auto count = take<std::uint64_t>(); count > 0; --count) {
      constexpr double kBytesOfEntry = 128;
      budget_.claim(kBytesOfEntry);
      std::string name = take_text();
      if (!texts.emplace(std::move(name), take_text()).second) refuse("a name is repeated");
    }
    return texts;
  }

  NodePtr take_square(int level) {
    const auto tag = take<SquareTag>();
    if (tag == SquareTag::empty) return {};
    if (tag == SquareTag::repeat) {
      const auto number = take<std::uint64_t>();
      if (number >= numbered_.size() || numbered_[number]->level() != level)
        refuse("a square repeats one that is not there");
      return numbered_[number];
    }
    if (tag > SquareTag::repeat) refuse("a square is of no known kind");
    NodePtr node = level == kLeafLevel ? take_leaf() : take_branch(level);
    if (!node) refuse("a square lacks its cells");
    if (tag == SquareTag::numbered) {
      budget_.claim_append(numbered_);
      numbered_.push_back(node);
    }
    return node;
  }

  NodePtr take_branch(int level) {
    Quadrants parts;
    for (NodePtr& part : parts) part = take_square(level - 1);
    return Node::branch(std::move(parts), &arena_);
  }

  NodePtr take_leaf() {
    const auto count = take<std::uint8_t>();
    if (count > kMaxPlanes) refuse("a cell has more than 256 states");
    for (int plane = 0; plane < count; ++plane) planes_[plane] = take<Plane>();
    return Node::leaf(std::span(planes_).first(count), &arena_);
  }

  [[nodiscard]] BigInt number_in(const std::string& digits) const {
    const std::size_t first = digits.starts_with('-') ? 1 : 0;
    if (digits.size() == first || digits.find_first_not_of("0123456789", first) != digits.npos)
      refuse("a number is not one");
    return BigInt::parse(digits);
  }

  std::string name_;
  ReadBudget budget_;
  NodeArena arena_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  uLong checksum_ = 0;
  std::vector<NodePtr> numbered_;
  std::array<Plane, kMaxPlanes> planes_{};  // Not on the stack, which may be 4,096 levels deep.
};

}  // namespace

void write_checkpoint_file(const std::filesystem::path& path, const NamedTexts& identity,
                           const NamedTexts& notes, const Pattern& pattern) {
  OutputFile file(path);
  CheckpointWriter writer(file.stream());
  writer.put_bytes(kCheckpointTitle);
  writer.put_bytes(kCheckpointVersion);
  writer.put_texts(identity);
  writer.put_texts(notes);
  const Tree& tree = Tree::of(pattern);
  for (const BigInt& number : {pattern.generation(), tree.origin.x, tree.origin.y})
    writer.put_text(number.to_string());
  writer.put_number(tree.root ? tree.root->level() : 0);
  if (tree.root) writer.put_square(tree.root);
  writer.finish();
  file.commit();
}

StoredRun read_checkpoint_file(const std::filesystem::path& path, const Context& context) {
  return CheckpointReader(path, context).read();
}

}  // namespace gladder::life
