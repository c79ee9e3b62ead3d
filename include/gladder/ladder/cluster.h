#pragma once

// Sequences that were read with errors: merging them, and correcting them against a whitelist.
//
// Distance is Hamming distance, so sequences of different lengths are never near. Read a list with
// `ListOptions::counting` for its counts; in any other each word counts once. Results have a row
// for each distinct sequence, by falling count and then in code-point order, and are the same on
// any number of threads.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gladder/context.h"
#include "gladder/ladder/lexicon.h"
#include "gladder/record.h"

namespace gladder::ladder {

struct Assignments;

enum class ClusterMethod {
  /// Smith, Heger and Sudbery's (2017), as in UMI-tools: a sequence absorbs a neighbour of count n
  /// if its own is at least 2n - 1, and so on from there.
  directional,
  /// All neighbours are merged, whatever their counts.
  components
};

/// Throws InputError unless `name` is "directional" or "components".
[[nodiscard]] ClusterMethod cluster_method_named(std::string_view name);

struct ClusterOptions {
  /// From 0 to 7.
  std::size_t distance = 1;
  ClusterMethod method = ClusterMethod::directional;
};

/// Each sequence, and the one that it is taken to be a reading of. Copies share their data, which
/// counts against the job's budget for as long as it lives.
class AssignedReads {
 public:
  struct Row {
    std::string sequence;
    std::uint64_t count = 0;
    /// The head of its cluster, or the one nearest sequence of the whitelist, if there is one.
    std::optional<std::string> target;
  };

  explicit AssignedReads(std::shared_ptr<const Assignments> data) : data_(std::move(data)) {}

  [[nodiscard]] std::size_t size() const;
  /// Throws InputError unless `index` is below `size()`.
  [[nodiscard]] Row row(std::size_t index) const;
  /// The sequences that have each target, all in the order of their first rows.
  [[nodiscard]] std::vector<std::vector<std::string>> groups(const Context& context = {}) const;
  /// All rows, with tabs between their cells, and "-" for no target.
  void write(std::ostream& out, const Context& context = {}) const;

 private:
  std::shared_ptr<const Assignments> data_;
};

struct Clusters {
  /// A head comes before the rest of its cluster.
  AssignedReads rows;
  std::uint64_t reads = 0;
  std::size_t clusters = 0;

  [[nodiscard]] Record fields() const;
};

/// Heads are taken in the order of the rows, and a sequence that several could absorb goes to the
/// first. Memory follows the sequences, however many pairs of them are near.
[[nodiscard]] Clusters cluster(const Lexicon& reads, const ClusterOptions& options = {},
                               const Context& context = {});

struct Corrections {
  AssignedReads rows;
  /// These count reads. An ambiguous one has several equally near sequences, and so no target.
  std::uint64_t exact = 0;
  std::uint64_t corrected = 0;
  std::uint64_t ambiguous = 0;
  std::uint64_t unmatched = 0;

  [[nodiscard]] Record fields() const;
};

/// `distance` is from 0 to 7. `whitelist.count_alike` reads a file so that both are spelled alike.
[[nodiscard]] Corrections correct(const Lexicon& reads, const Lexicon& whitelist,
                                  std::size_t distance = 1, const Context& context = {});

}  // namespace gladder::ladder
