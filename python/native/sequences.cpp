#include "bindings.h"
#include "gladder/ladder/cluster.h"
#include "long_call.h"

namespace gladder::python {
namespace {

using ladder::Lexicon;

/// A list's words with their counts, the commonest first.
nb::dict counts_of(const ladder::AssignedReads& rows) {
  nb::dict counts;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const ladder::AssignedReads::Row row = rows.row(at);
    counts[nb::cast(row.sequence)] = row.count;
  }
  return counts;
}

std::vector<std::optional<std::string>> targets_of(const ladder::AssignedReads& rows) {
  std::vector<std::optional<std::string>> targets;
  targets.reserve(rows.size());
  for (std::size_t at = 0; at < rows.size(); ++at) targets.push_back(rows.row(at).target);
  return targets;
}

std::vector<std::vector<std::string>> cluster_counts(std::vector<std::string> sequences,
                                                     std::vector<double> counts,
                                                     std::size_t distance, std::string_view method,
                                                     int threads, nb::handle callback) {
  const ladder::ClusterOptions options{distance, ladder::cluster_method_named(method)};
  return long_call(callback, [&](const Progress& progress) {
    const Context context{.threads = threads, .progress = progress};
    const Lexicon reads =
        Lexicon::verbatim_counts({std::move(sequences), std::move(counts)}, context);
    return cluster(reads, options, context).rows.groups(context);
  });
}

}  // namespace

void bind_sequences(nb::module_& module) {
  module.def("cluster", cluster_counts, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none());
  module.def("counts_of", [](const Lexicon& reads) {
    // At distance 0 nothing is merged, and the rows are just put in order.
    return counts_of(long_call(nb::none(), [&](const Progress& progress) {
      return cluster(reads, {.distance = 0}, {.progress = progress}).rows;
    }));
  });
  module.def("correct", [](const Lexicon& reads, const Lexicon& whitelist, std::size_t distance,
                           int threads) {
    const ladder::Corrections found = long_call(nb::none(), [&](const Progress& progress) {
      return correct(reads, whitelist, distance, {.threads = threads, .progress = progress});
    });
    return nb::make_tuple(counts_of(found.rows),
                          without_gil([&] { return targets_of(found.rows); }),
                          to_python(found.fields()));
  });
}

}  // namespace gladder::python
