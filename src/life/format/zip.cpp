// A zip holds a pattern and the rule files that it needs. Entries are read into memory; nothing is
// ever unpacked to disk.

#include <fmt/format.h>
#include <zip.h>

#include <exception>
#include <memory>
#include <ostream>

#include "format/choice.h"
#include "format/reading.h"
#include "format/writing.h"
#include "gladder/error.h"
#include "read_budget.h"
#include "rule/definition.h"
#include "rule/scanner.h"
#include "stoppable_output.h"

namespace gladder::life {
namespace {

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

constexpr std::size_t kMostUnzippedBytes = std::size_t{1} << 30;

ZipSource zip_source_over(std::string_view bytes) {
  ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr),
                   zip_source_free);
  if (!source) throw std::bad_alloc();
  return source;
}

/// Null if the source is no archive. The caller keeps its own hold on the source.
ZipArchive open_zip(const ZipSource& source, int flags) {
  ZipArchive archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
  if (archive) zip_source_keep(source.get());
  return archive;
}

/// `allowance` is how many bytes the archive may yet unpack to.
std::string read_zip_entry(zip_t* archive, const std::string& entry, std::size_t& allowance,
                           ReadBudget& budget) {
  const std::string& name = budget.name();
  const auto fail = [&](const char* cause) {
    throw InputError(fmt::format("{}: cannot read '{}': {}", name, excerpt(entry), cause));
  };
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(archive, entry.c_str(), 0), zip_fclose);
  zip_stat_t status;
  if (!file || zip_stat(archive, entry.c_str(), 0, &status) != 0) fail(zip_strerror(archive));
  if (status.size > allowance) {
    throw LimitError(fmt::format("{}: unpacks to more than 1 GiB; unpack it first", name));
  }
  allowance -= status.size;
  budget.claim(static_cast<double>(status.size));
  // Asking for one byte more reaches the end, where libzip verifies the checksum.
  std::string bytes(status.size + 1, '\0');
  const zip_int64_t size = zip_fread(file.get(), bytes.data(), bytes.size());
  if (size < 0 || zip_fread(file.get(), &bytes.back(), 1) != 0) fail(zip_file_strerror(file.get()));
  if (static_cast<zip_uint64_t>(size) != status.size) fail("its size is wrong");
  bytes.pop_back();
  return bytes;
}

bool has_extension(const std::string& entry, std::string_view extensions) {
  const auto listed = split(extensions);
  const std::string lower = lower_case(entry);
  return std::any_of(listed.begin(), listed.end(), [&](auto end) { return lower.ends_with(end); });
}

std::string choose_zip_entry(const std::vector<std::string>& entries, std::string_view name) {
  // Entries that are surely patterns hide those that only may be.
  std::vector<std::string> sure;
  std::vector<std::string> possible;
  for (const std::string& entry : entries) {
    if (entry == "[Content_Types].xml" || entry == "mimetype") {
      throw InputError(
          fmt::format("{}: this is a spreadsheet or a document; save it as CSV", name));
    }
    if (has_extension(entry, ".rle .mc .cells .lif .life .mcl .gz")) sure.push_back(entry);
    if (has_extension(entry, ".l .life106 .txt .csv .tsv .json .pbm .png") ||
        entry.find('.') == entry.npos) {
      possible.push_back(entry);
    }
  }
  const std::vector<std::string>& found = sure.empty() ? possible : sure;
  if (found.empty()) throw InputError(fmt::format("{}: the archive holds no pattern", name));
  if (found.size() == 1) return found[0];
  std::string list;
  for (const std::string& entry : std::span(found).first(std::min<std::size_t>(found.size(), 20))) {
    list += fmt::format("\n  {}/{}", name, entry);
  }
  throw InputError(fmt::format("{}: the archive holds {} patterns; name one, as in:{}", name,
                               found.size(), list));
}

/// Splits "ships.rle/2" into an entry and the pattern that is wanted of it.
std::pair<std::string, std::string> split_at_zip_entry(const std::string& path,
                                                       const std::vector<std::string>& entries) {
  if (std::ranges::find(entries, path) != entries.end()) return {path, ""};
  for (const std::string& entry : entries) {
    if (path.starts_with(entry + '/')) return {entry, path.substr(entry.size() + 1)};
  }
  return {path, ""};
}

/// Text that counts against a budget as it grows, with room for its compressed copy.
class BudgetedText : public std::streambuf {
 public:
  explicit BudgetedText(const MemoryBudget& memory) : room_(memory) {}

  std::string text;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    if (text.size() + count > text.capacity()) {
      room_.resize(3 * static_cast<double>(text.size() + count), "writing a zip archive");
    }
    text.append(bytes, count);
    return count;
  }
  int overflow(int byte) override {
    const char letter = traits_type::to_char_type(byte);
    if (byte != traits_type::eof()) xsputn(&letter, 1);
    return 0;
  }

  Reservation room_;
};

/// Lets a job stop libzip while it compresses. Nothing may be thrown through it.
struct ZipCanceller {
  static int ask(zip_t* /*archive*/, void* state) noexcept {
    auto& self = *static_cast<ZipCanceller*>(state);
    try {
      if (!self.context.keep_going(0)) throw Interrupted();
    } catch (...) {
      self.cause = std::current_exception();
    }
    return self.cause ? 1 : 0;
  }

  const Context& context;
  std::exception_ptr cause = nullptr;
};

}  // namespace

Reading read_zip(std::string_view bytes, const Choice& choice, ReadBudget& budget) {
  const std::string name = budget.name();
  const ZipArchive archive = open_zip(zip_source_over(bytes), ZIP_RDONLY);
  if (!archive) throw InputError(fmt::format("{}: not a zip archive, or a damaged one", name));

  std::size_t allowance = kMostUnzippedBytes;
  std::vector<std::string> entries;
  std::map<std::string, RuleText> rules;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
    const char* const listed = zip_get_name(archive.get(), i, 0);
    const std::string path = listed != nullptr ? listed : "";
    const std::string file = std::filesystem::path(path).filename().string();
    if (file.empty() || file[0] == '.' || path.starts_with("__MACOSX/")) continue;
    budget.claim_append(entries);
    entries.push_back(path);
    if (!has_extension(file, ".rule .table .tree")) continue;
    const std::string place = fmt::format("{}/{}", name, path);
    ReadBudget of_rule(place, budget.context());
    rules[file] = {decode_text(read_zip_entry(archive.get(), path, allowance, budget), of_rule),
                   place};
  }
  const auto [entry, within] = split_at_zip_entry(
      choice.wanted().empty() ? choose_zip_entry(entries, name) : choice.wanted(), entries);
  std::string content = read_zip_entry(archive.get(), entry, allowance, budget);
  budget.rename(name + '/' + entry);
  Reading reading = read_any_format(std::move(content), Choice(within, choice.has_path()), budget);
  reading.enclosed_rules.merge(rules);
  return reading;
}

void write_zip(std::ostream& out, const Document& document, const Context& context) {
  BudgetedText pattern(context.memory);
  std::ostream unzipped(&pattern);
  unzipped.exceptions(std::ios::badbit);
  StoppableOutput text(unzipped, context);
  const bool as_runs = fits_as_runs(document.pattern) && document.format != Format::macrocell;
  if (as_runs) {
    write_rle(text.stream(), document);
  } else {
    write_macrocell(text.stream(), document, context);
  }
  text.stream().flush();

  const auto require = [](bool succeeded) {
    if (!succeeded) throw std::bad_alloc();  // All is in memory, so nothing else can fail.
  };
  const ZipSource target = zip_source_over({});
  ZipArchive archive = open_zip(target, ZIP_TRUNCATE);
  require(archive != nullptr);
  const auto add = [&](const std::string& entry, std::string_view content) {
    const ZipSource source = zip_source_over(content);
    require(zip_file_add(archive.get(), entry.c_str(), source.get(), 0) >= 0);
    zip_source_keep(source.get());
    // libzip's own level, 9, is many times slower on a soup.
    constexpr int kLevel = 6;
    const zip_int64_t last = zip_get_num_entries(archive.get(), 0) - 1;
    require(zip_set_file_compression(archive.get(), last, ZIP_CM_DEFLATE, kLevel) == 0);
  };
  add(as_runs ? "pattern.rle" : "pattern.mc", pattern.text);
  const RuleDefinition& rule = RuleDefinition::of(document.rule);
  if (!rule.file_text.empty()) add(rule.name + ".rule", rule.file_text);
  ZipCanceller canceller{context};
  require(zip_register_cancel_callback_with_state(archive.get(), ZipCanceller::ask, nullptr,
                                                  &canceller) == 0);
  zip_t* const closing = archive.release();
  if (zip_close(closing) != 0) archive.reset(closing);
  if (canceller.cause) std::rethrow_exception(canceller.cause);
  require(archive == nullptr && zip_source_open(target.get()) == 0);

  std::string block(1 << 16, '\0');
  while (const zip_int64_t size = zip_source_read(target.get(), block.data(), block.size())) {
    require(size > 0);
    out.write(block.data(), size);
  }
}

}  // namespace gladder::life
