#include "gladder/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <streambuf>
#include <system_error>
#include <utility>

#include "gladder/error.h"

namespace gladder {
namespace {

/// Follows links to the name that a write would create or change, so that the links survive.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int kMaxLinks = 40;
  for (int count = 0; count < kMaxLinks; ++count) {
    std::error_code not_a_link;
    const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

/// Whether `file` is where stdout goes, as with "/dev/stdout". Replacing it would lose output.
bool is_standard_output(const struct stat& file) {
  struct stat out = {};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

}  // namespace

/// zlib writes both kinds of file: in its "transparent" mode it copies bytes as they are.
struct OutputFile::State : std::streambuf {
  explicit State(std::filesystem::path path) : name(std::move(path)) {
    setp(buffer.data(), buffer.data() + buffer.size());
  }

  ~State() override {
    if (file != nullptr) gzclose(file);
    if (descriptor >= 0) close(descriptor);
    if (!temporary.empty()) unlink(temporary.c_str());
  }

  void open_file() {
    struct stat old = {};
    const bool exists = stat(name.c_str(), &old) == 0;
    check(exists || errno == ENOENT);
    if (exists && is_standard_output(old)) {
      descriptor = dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(old.st_mode)) {
      descriptor = open(name.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
      check(name.has_filename() && (!exists || access(name.c_str(), W_OK) == 0));
      open_temporary();
      // Some file systems have no permissions; that is no reason to lose the output.
      if (exists) fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    check(descriptor >= 0);
    const bool compressed = name.extension() == ".gz" || name.extension() == ".GZ";
    file = gzdopen(dup(descriptor), compressed ? "wb" : "wbT");
    check(file != nullptr);
  }

  void open_temporary() {
    target = follow_links(name);
    for (int attempt = 0; descriptor < 0; ++attempt) {
      auto candidate = target.parent_path() / fmt::format(".gladder-{}-{}.tmp", getpid(), attempt);
      descriptor = open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
      check(descriptor >= 0 || errno == EEXIST);
      if (descriptor >= 0) temporary = std::move(candidate);
    }
  }

  void finish() {
    sync();
    errno = write_error;
    check(write_error == 0 && !stream.bad() && gzclose(std::exchange(file, nullptr)) == Z_OK);
    if (temporary.empty()) return;
    check(fsync(descriptor) == 0 && rename(temporary.c_str(), target.c_str()) == 0);
    temporary.clear();
  }

  void check(bool succeeded) const {
    if (succeeded) return;
    const std::string cause = std::generic_category().message(errno != 0 ? errno : EIO);
    throw FileError(fmt::format("{}: cannot write: {}", name.string(), cause));
  }

  int sync() override {
    const auto count = static_cast<unsigned>(pptr() - pbase());
    if (count > 0 && write_error == 0 && gzwrite(file, pbase(), count) == 0) {
      write_error = errno != 0 ? errno : EIO;
    }
    setp(pbase(), epptr());
    return write_error == 0 ? 0 : -1;
  }

  int_type overflow(int_type c) override {
    if (sync() != 0) return traits_type::eof();
    return c == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(c));
  }

  std::filesystem::path name;
  std::filesystem::path target;
  std::filesystem::path temporary;  // Empty if the output is written directly, or is in place.
  int descriptor = -1;
  gzFile file = nullptr;
  int write_error = 0;
  std::array<char, std::size_t{1} << 16> buffer{};
  std::ostream stream{this};
};

OutputFile::OutputFile(const std::filesystem::path& path) : state_(std::make_unique<State>(path)) {
  state_->open_file();
}

OutputFile::~OutputFile() = default;

std::ostream& OutputFile::stream() { return state_->stream; }

void OutputFile::commit() { state_->finish(); }

}  // namespace gladder
