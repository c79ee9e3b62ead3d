#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include "gladder/error.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder {
namespace {

constexpr std::size_t kMaxInputBytes = std::size_t{4} << 30;
constexpr std::size_t kMaxInflatedBytes = std::size_t{1} << 30;
constexpr std::size_t kReadBlock = std::size_t{1} << 16;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw FileError(fmt::format("{}: cannot read: {}", display_name(path), cause));
}

void refuse_huge(const std::filesystem::path& path, std::size_t size) {
  if (size <= kMaxInputBytes) return;
  throw LimitError(fmt::format("{}: larger than the limit of {} GiB for an input",
                               display_name(path), kMaxInputBytes >> 30));
}

std::string read_all(int descriptor, const std::filesystem::path& path, ReadBudget& budget) {
  struct stat status = {};
  const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  if (sized) refuse_huge(path, status.st_size);
  budget.claim(static_cast<double>(sized ? status.st_size : kReadBlock));
  // One spare byte lets the read that finds the end do so without growing the buffer.
  std::string bytes(sized ? status.st_size + 1 : kReadBlock, '\0');
  for (std::size_t filled = 0;;) {
    if (filled == bytes.size()) {
      refuse_huge(path, filled + 1);
      budget.claim(2 * static_cast<double>(filled));
      bytes.resize(std::max(kReadBlock, 2 * filled));
      budget.release(static_cast<double>(filled));
    }
    const ssize_t count = read(descriptor, bytes.data() + filled, bytes.size() - filled);
    if (count < 0 && errno != EINTR) fail_to_read(path);
    if (count > 0) filled += count;
    if (count == 0) {
      bytes.resize(filled);
      return bytes;
    }
  }
}

}  // namespace

std::string display_name(const std::filesystem::path& path) {
  return path == "-" ? "stdin" : path.string();
}

std::string read_bytes(const std::filesystem::path& path, ReadBudget& budget) {
  if (path == "-") return read_all(STDIN_FILENO, path, budget);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_read(path);
  const auto close_file = [](const int* file) { close(*file); };
  const std::unique_ptr<const int, decltype(close_file)> closer(&descriptor, close_file);
  return read_all(descriptor, path, budget);
}

std::string gunzip_if_needed(std::string bytes, ReadBudget& budget) {
  if (!is_gzip(bytes)) return bytes;
  const std::string& name = budget.name();

  z_stream stream = {};
  constexpr int kGzipWindow = MAX_WBITS + 16;
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);

  std::string_view rest = bytes;
  std::string text;
  std::string block(kReadBlock, '\0');
  while (true) {
    const auto offered = static_cast<uInt>(std::min(rest.size(), kReadBlock));
    stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = kReadBlock;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) {
      throw InputError(fmt::format("{}: the gzip data is damaged ({}); get a fresh copy", name,
                                   stream.msg != nullptr ? stream.msg : "it ends too soon"));
    }
    rest.remove_prefix(offered - stream.avail_in);
    const std::size_t made = kReadBlock - stream.avail_out;
    if (text.size() + made > kMaxInflatedBytes) {
      throw LimitError(fmt::format("{}: inflates to more than {} GiB; unpack it first", name,
                                   kMaxInflatedBytes >> 30));
    }
    budget.claim_append(text, made);
    budget.note_progress(made);
    text.append(block, 0, made);
    if (status == Z_STREAM_END) {
      // `cat a.gz b.gz` and bgzip make one file of several members.
      // Tapes pad the last with zeros, and editors end it with a line. Anything else must be one.
      if (rest.find_first_not_of(std::string_view("\0\r\n ", 4)) == std::string_view::npos) break;
      inflateReset(&stream);
    }
  }
  budget.release(static_cast<double>(bytes.size()));
  return text;
}

std::string read_text(const std::filesystem::path& path, ReadBudget& budget) {
  return decode_text(gunzip_if_needed(read_bytes(path, budget), budget), budget);
}

}  // namespace gladder
