#include "run/binary_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <system_error>

#include "gladder/error.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie");

constexpr std::size_t kBinaryBlock = std::size_t{1} << 16;

enum class SquareTag : std::uint8_t {
  empty,
  single,
  /// It may recur, and gets the next number once its content is through.
  numbered,
  /// No content follows, but such a number.
  repeat,
};

}  // namespace

BinaryWriter::BinaryWriter(const std::filesystem::path& path, const BinaryKind& kind)
    : file_(path) {
  put_bytes(fmt::format("gladder {} {}\n", kind.name, kind.version));
}

void BinaryWriter::put_bytes(std::string_view bytes) {
  block_ += bytes;
  if (block_.size() >= kBinaryBlock) flush();
}

void BinaryWriter::put_text(std::string_view text) {
  put_number(text.size());
  for (std::size_t at = 0; at < text.size(); at += kBinaryBlock)
    put_bytes(text.substr(at, kBinaryBlock));
}

void BinaryWriter::put_texts(const NamedTexts& texts) {
  put_number(texts.size());
  for (const auto& [name, text] : texts) {
    put_text(name);
    put_text(text);
  }
}

void BinaryWriter::put_pattern(const Pattern& pattern) {
  const Tree& tree = Tree::of(pattern);
  for (const BigInt& number : {pattern.generation(), tree.origin.x, tree.origin.y})
    put_text(number.to_string());
  put_number(tree.root ? tree.root->level() : 0);
  if (tree.root) put_square(tree.root);
}

void BinaryWriter::put_square(const NodePtr& node) {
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

void BinaryWriter::finish() {
  flush();
  put_number(checksum_);
  flush();
  file_.commit();
}

void BinaryWriter::flush() {
  checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(block_.data()), block_.size());
  file_.stream() << block_;
  block_.clear();
}

BinaryReader::BinaryReader(const std::filesystem::path& path, const BinaryKind& kind,
                           const Context& context)
    : name_(path.string()),
      kind_(kind),
      budget_(name_, context),
      arena_(context.memory, budget_.subject()),
      file_(gzopen(path.c_str(), "rbe"), gzclose) {
  if (!file_) fail_to_read();
  gzbuffer(file_.get(), kBinaryBlock);
  if (const std::string title = fmt::format("gladder {} ", kind.name);
      take_up_to(title.size()) != title) {
    throw InputError(fmt::format("{}: this is not {}, or a damaged one; name a new file", name_,
                                 kind.description));
  }
  if (const std::string version = fmt::format("{}\n", kind.version);
      take_bytes(version.size()) != version) {
    throw InputError(fmt::format(
        "{}: this {} is of a later version, or damaged; use a newer Gladder", name_, kind.name));
  }
}

Pattern BinaryReader::take_pattern() {
  const BigInt generation = number_in(take_text());
  if (generation < 0) refuse("its generation is negative");
  Point origin;
  origin.x = number_in(take_text());
  origin.y = number_in(take_text());
  const std::uint64_t level = take_number();
  if (level != 0 && (level < kLeafLevel || level > kMaxLevel)) refuse("its size is impossible");
  NodePtr root = level == 0 ? NodePtr() : take_square(static_cast<int>(level));
  return Tree::pattern(std::move(root), std::move(origin)).with_generation(generation);
}

void BinaryReader::finish() {
  const std::uint64_t checksum = checksum_;
  if (take_number() != checksum) refuse("its checksum does not match");
  if (!take_up_to(1).empty()) refuse("there is more after its end");
}

void BinaryReader::refuse(std::string_view problem) const {
  throw InputError(
      fmt::format("{}: the {} is damaged: {}; restore a copy, or delete it to start again", name_,
                  kind_.name, problem));
}

void BinaryReader::fail_to_read() const {
  const std::string cause = std::generic_category().message(errno);
  throw FileError(fmt::format("{}: cannot read: {}", name_, cause));
}

std::size_t BinaryReader::fill(void* bytes, std::size_t count) {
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

std::string BinaryReader::take_up_to(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(fill(bytes.data(), count));
  return bytes;
}

/// A block at a time, so that a damaged length claims no memory.
std::string BinaryReader::take_bytes(std::size_t count) {
  std::string bytes;
  while (bytes.size() < count) {
    const std::string block = take_up_to(std::min(count - bytes.size(), kBinaryBlock));
    if (block.empty()) refuse("it ends too soon");
    budget_.claim_append(bytes, block.size());
    bytes += block;
  }
  return bytes;
}

NamedTexts BinaryReader::take_texts() {
  NamedTexts texts;
  for (auto count = take<std::uint64_t>(); count > 0; --count) {
    constexpr double kBytesOfEntry = 128;
    budget_.claim(kBytesOfEntry);
    std::string name = take_text();
    if (!texts.emplace(std::move(name), take_text()).second) refuse("a name is repeated");
  }
  return texts;
}

NodePtr BinaryReader::take_square(int level) {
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

NodePtr BinaryReader::take_branch(int level) {
  Quadrants parts;
  for (NodePtr& part : parts) part = take_square(level - 1);
  return Node::branch(std::move(parts), &arena_);
}

NodePtr BinaryReader::take_leaf() {
  const auto count = take<std::uint8_t>();
  if (count > kMaxPlanes) refuse("a cell has more than 256 states");
  for (int plane = 0; plane < count; ++plane) planes_[plane] = take<Plane>();
  return Node::leaf(std::span(planes_).first(count), &arena_);
}

BigInt BinaryReader::number_in(const std::string& digits) const {
  const std::size_t first = digits.starts_with('-') ? 1 : 0;
  if (digits.size() == first || digits.find_first_not_of("0123456789", first) != digits.npos)
    refuse("a number is not one");
  return BigInt::parse(digits);
}

}  // namespace gladder::life
