#pragma once

// Running random soups to rest, and counting what they leave.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"
#include "gladder/progress.h"

namespace gladder::life {

/// apgsearch's soup with this number: 16×16 cells from the SHA-256 of the seed and the number, and
/// their images under the symmetry. Throws InputError, listing the symmetries, for an unknown one.
[[nodiscard]] Pattern census_soup(std::string_view seed, std::int64_t number,
                                  std::string_view symmetry = "C1");

/// "block" for "xs4_33", and so on; empty if the object has no common name under this rule.
[[nodiscard]] std::string_view common_name(std::string_view apgcode,
                                           std::string_view rule = "B3/S23");

/// Everything but the numbers of the soups that decides the result of a census.
struct CensusRecipe {
  std::string seed;
  std::string symmetry = "C1";
  /// The generations after which a soup is given up.
  std::int64_t budget = std::int64_t{1} << 17;

  friend bool operator==(const CensusRecipe&, const CensusRecipe&) = default;
};

/// The soups from `first` up to, but not including, `end`.
struct SoupRange {
  std::int64_t first = 0;
  std::int64_t end = 0;

  friend bool operator==(const SoupRange&, const SoupRange&) = default;
};

/// The same for the same soups, however they were shared out.
struct Census {
  static constexpr std::size_t kSamples = 5;
  static constexpr std::size_t kLongestLived = 10;

  struct Object {
    std::int64_t count = 0;
    /// The first soups that have it.
    std::vector<std::int64_t> samples;

    friend bool operator==(const Object&, const Object&) = default;
  };
  struct LongLived {
    std::int64_t soup = 0;
    std::int64_t lifespan = 0;

    friend bool operator==(const LongLived&, const LongLived&) = default;
  };

  CensusRecipe recipe = {};
  /// The canonical name of the rule.
  std::string rule = "B3/S23";
  /// In order, and apart.
  std::vector<SoupRange> ranges = {};
  /// By apgcode.
  std::map<std::string, Object> objects = {};
  /// The longest first.
  std::vector<LongLived> longest_lived = {};
  /// The soups that grow, and those that had not settled within the budget. What grows is counted
  /// by a `yl` or `zz` code, and so is what a gun or a puffer has left by generation 2^15; nothing
  /// else of these soups is.
  std::vector<std::int64_t> growing = {};
  std::vector<std::int64_t> over_budget = {};
  /// `Automaton::digest` for a rule from a file or a hexagonal MAP, whose name may not say what it
  /// does. Otherwise it is empty, as it is in a census stored in version 1, which is taken on
  /// trust.
  std::string rule_digest = {};
  /// Those of `growing` and `over_budget` that were stored in version 1 or 2, which had no codes
  /// for growth. A job that resumes or extends the census first runs them again.
  std::vector<std::int64_t> uncoded = {};

  [[nodiscard]] std::int64_t soups() const;
  /// The parts of `range` that are not counted yet.
  [[nodiscard]] std::vector<SoupRange> missing(SoupRange range) const;
  /// A soup that lives less long than this cannot be among the longest-lived.
  [[nodiscard]] std::int64_t lifespan_to_beat() const;
  /// Whether any soup of `growing` or `over_budget` is not `uncoded`.
  [[nodiscard]] bool has_coded_soups() const;
  /// Throws InputError, changing nothing, if the recipes or rules differ or the ranges overlap.
  void merge(const Census& other);

  /// One line, with a format version and a checksum.
  [[nodiscard]] std::string to_json() const;
  /// Throws InputError if the text is not a whole census of a known version. Messages call it
  /// `name`.
  [[nodiscard]] static Census from_json(std::string_view text, std::string_view name = "census");

  /// The same for a file, which is written whole or not at all. These also throw FileError.
  void save(const std::filesystem::path& path) const;
  [[nodiscard]] static Census load(const std::filesystem::path& path);

  /// The commonest objects first.
  void write_table(std::ostream& out) const;
  void write_csv(std::ostream& out) const;
  /// A page that needs no other file, with a moving picture of each object and the soups that made
  /// it. The rarest come first.
  void write_html(std::ostream& out) const;

  friend bool operator==(const Census&, const Census&) = default;
};

/// Call it after merging. If some soups have codes for growth and others are `uncoded`, it runs
/// those again, so that all are counted alike. Throws as `Automaton::parse` and `CensusJob::run`
/// do.
void recount_if_mixed(Census& census, const std::vector<std::filesystem::path>& rule_folders = {},
                      const Context& context = {});

/// The processes that share a census, such as the ranks of an MPI job. They are numbered from 0.
class CensusNetwork {
 public:
  struct Message {
    int from = 0;
    std::string text;
  };

  virtual ~CensusNetwork() = default;

  /// The number of this process, and how many there are.
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int ranks() const = 0;
  virtual void send(int to, const std::string& text) = 0;
  /// Does not wait.
  [[nodiscard]] virtual std::optional<Message> receive() = 0;
};

struct CensusPlan {
  CensusRecipe recipe;
  SoupRange soups;
  /// If set, the job resumes from this file, and saves to it as it goes and when it ends or stops.
  std::filesystem::path checkpoint = {};
  double seconds_between_checkpoints = 30;
  /// If set, every rank runs the same job, and rank 0 alone touches the checkpoint and gets the
  /// census. It must outlive the job, which uses it only on the calling thread.
  CensusNetwork* network = nullptr;
  /// Told, on the calling thread, if many of the first soups grow or are given up.
  std::function<void(const std::string&)> on_warning = {};
  /// Whether a new job of over 100 soups throws InputError if its first 32 all get a `zz` code.
  bool stops_if_explosive = false;
};

/// Takes a census, on one machine or many.
class CensusJob {
 public:
  /// Throws InputError for an automaton that `find_objects` refuses,
  /// or if the checkpoint belongs to another job; and FileError if that cannot be read or written.
  CensusJob(Automaton automaton, CensusPlan plan);
  CensusJob(CensusJob&&) noexcept;
  CensusJob& operator=(CensusJob&&) noexcept;
  ~CensusJob();

  /// Counts the soups that are missing. If it throws, `census` keeps the whole soups counted so
  /// far, and a job without a network can be run again.
  void run(const Context& context = {});
  [[nodiscard]] const Census& census() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct CensusOptions {
  /// 0 means one for each core.
  int threads = 0;
  /// If set, it gets the census so far at this interval, and before Interrupted is thrown.
  std::function<void(const Census&)> checkpoint = {};
  double seconds_between_checkpoints = 30;
  /// Shorter lives need not be measured, as when the result is to be merged into a larger census.
  std::int64_t lifespan_to_beat = 0;
};

/// For a caller that does its own scheduling: runs any soups under one recipe and rule. It
/// remembers the objects that it has named, so keep it for many calls. Use one from one thread at a
/// time.
class CensusTaker {
 public:
  /// Throws InputError for a rule that `find_objects` refuses.
  explicit CensusTaker(CensusRecipe recipe, Rule rule = {});
  CensusTaker(CensusTaker&&) noexcept;
  CensusTaker& operator=(CensusTaker&&) noexcept;
  ~CensusTaker();

  /// A census of no soups.
  [[nodiscard]] Census blank() const;
  /// Adds the soups of `range` that `census` lacks. If it throws, `census` holds whole soups only.
  void extend(Census& census, SoupRange range, const CensusOptions& options = {},
              const Progress& progress = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gladder::life
