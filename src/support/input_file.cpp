#include "input_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "gladder/error.h"
#include "platform/pages.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder {
namespace {

constexpr std::size_t kMaxInputBytes = std::size_t{4} << 30;
constexpr std::size_t kReadBlock = std::size_t{1} << 16;

[[noreturn]] void fail_to_read(std::string_view name) {
  const std::string cause = std::generic_category().message(errno);
  throw FileError(fmt::format("{}: cannot read: {}", name, cause));
}

void refuse_huge(std::string_view name, std::size_t size) {
  if (size <= kMaxInputBytes) return;
  throw LimitError(
      fmt::format("{}: larger than the limit of {} GiB for an input", name, kMaxInputBytes >> 30));
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path, ReadBudget& budget)
    : budget_(budget),
      name_(display_name(path)),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_to_read(name_);
  struct stat status = {};
  if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
}

InputFile::~InputFile() { close(descriptor_); }

std::size_t InputFile::fill(std::span<char> room) {
  std::size_t filled = 0;
  // A terminal can be read again after its end, and would then wait for a second one.
  while (filled < room.size() && !has_ended_) {
    const ssize_t count = read(descriptor_, room.data() + filled, room.size() - filled);
    if (count < 0 && errno != EINTR) fail_to_read(name_);
    if (count < 0) budget_.report();  // A signal may be the only news from a stalled pipe.
    if (count > 0) filled += count;
    has_ended_ = count == 0;
  }
  bytes_read_ += filled;
  return filled;
}

std::string_view InputFile::peek() {
  if (peeked_.empty()) {
    block_.resize(kReadBlock);
    peeked_ = {block_.data(), fill(block_)};
  }
  return peeked_;
}

std::string_view InputFile::next_block() {
  const std::string_view block = peek();
  peeked_ = {};
  return block;
}

std::string InputFile::read_rest() {
  refuse_huge(name_, size_);
  // One spare byte lets the read that finds the end do so without growing the buffer.
  const std::size_t expected = std::max(size_ > 0 ? size_ : kReadBlock, peeked_.size()) + 1;
  budget_.claim(static_cast<double>(expected));
  std::string bytes;
  bytes.reserve(expected);
  prefer_huge_pages(bytes.data(), expected);
  bytes.resize(expected);
  std::size_t filled = std::exchange(peeked_, {}).copy(bytes.data(), expected);
  while ((filled += fill(std::span(bytes).subspan(filled))) == bytes.size()) {
    refuse_huge(name_, filled);
    budget_.claim(2 * static_cast<double>(filled));
    bytes.resize(std::min(2 * filled, kMaxInputBytes + 1));
    budget_.release(static_cast<double>(filled));
  }
  bytes.resize(filled);
  return bytes;
}

double InputFile::share_read() const {
  return size_ > 0 ? std::min(static_cast<double>(bytes_read_) / static_cast<double>(size_), 1.0)
                   : 0;
}

std::string display_name(const std::filesystem::path& path) {
  return path == "-" ? "stdin" : path.string();
}

std::string read_bytes(const std::filesystem::path& path, ReadBudget& budget) {
  return InputFile(path, budget).read_rest();
}

std::string read_text(const std::filesystem::path& path, ReadBudget& budget) {
  return decode_text(gunzip_if_needed(read_bytes(path, budget), budget), budget);
}

}  // namespace gladder
