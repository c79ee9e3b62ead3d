#include "gladder/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <functional>
#include <streambuf>
#include <system_error>
#include <utility>

#include "gladder/error.h"
#include "platform/files.h"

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

/// Why a new file could not take the place of `file`, though both can be written; or else null.
const char* objection_to_replacing(const std::filesystem::path& file,
                                   const std::filesystem::path& folder) {
  struct stat old = {};
  struct stat parent = {};
  if (stat(file.c_str(), &old) != 0) return nullptr;
  if (is_mount_point(file)) {
    return "it is mounted by itself, so it cannot be replaced safely; mount its folder instead";
  }
  const uid_t user = geteuid();
  const bool is_guarded = stat(folder.c_str(), &parent) == 0 && (parent.st_mode & S_ISVTX) != 0 &&
                          user != 0 && user != old.st_uid && user != parent.st_uid;
  return is_guarded ? "only its owner may replace it in that folder; choose another name" : nullptr;
}

/// Makes a renaming outlast a power cut, where the folder and its file system allow that.
bool sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return true;
  const bool is_synced = fsync(descriptor) == 0 || errno == EINVAL || errno == EOPNOTSUPP;
  close(descriptor);
  return is_synced;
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
      if (exists) {
        // Some file systems have no owners or permissions; that is no reason to lose the output.
        [[maybe_unused]] const int unchecked = fchown(descriptor, old.st_uid, old.st_gid);
        fchmod(descriptor, old.st_mode & ACCESSPERMS);
      }
    }
    check(descriptor >= 0);
    const bool compressed = name.extension() == ".gz" || name.extension() == ".GZ";
    file = gzdopen(dup(descriptor), compressed ? "wb" : "wbT");
    check(file != nullptr);
  }

  void open_temporary() {
    target = follow_links(name);
    folder = target.has_parent_path() ? target.parent_path() : ".";
    if (const char* objection = objection_to_replacing(target, folder)) fail(objection);
    // A file without a name leaves nothing behind if the process is killed.
    descriptor = open_unnamed_file(folder);
    if (descriptor < 0) {
      name_temporary([&](const char* candidate) {
        descriptor = open(candidate, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        return descriptor >= 0;
      });
    }
    // A disk that is full already is found now, and not after the long work.
    check(pwrite(descriptor, "", 1, 0) == 1 && ftruncate(descriptor, 0) == 0);
  }

  void name_temporary(const std::function<bool(const char*)>& create) {
    for (int attempt = 0; temporary.empty(); ++attempt) {
      auto candidate = folder / fmt::format(".gladder-{}-{}.tmp", getpid(), attempt);
      const bool is_created = create(candidate.c_str());
      check(is_created || errno == EEXIST);
      if (is_created) temporary = std::move(candidate);
    }
  }

  void finish() {
    sync();
    errno = write_error;
    check(write_error == 0 && !stream.bad() && gzclose(std::exchange(file, nullptr)) == Z_OK);
    if (target.empty()) return;
    check(fsync(descriptor) == 0);
    name_temporary([&](const char* candidate) { return name_file(descriptor, candidate); });
    check(rename(temporary.c_str(), target.c_str()) == 0);
    temporary.clear();
    check(sync_folder(folder));
  }

  void check(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno != 0 ? errno : EIO;
    const bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    fail(std::generic_category().message(cause) +
         (is_full ? "; make room, or write to another disk" : ""));
  }

  [[noreturn]] void fail(std::string_view cause) const {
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
  std::filesystem::path target;  // Empty if the output is written directly.
  std::filesystem::path folder;
  std::filesystem::path temporary;  // Empty while the new file has no name of its own.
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
