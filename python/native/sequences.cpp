#include <memory>

#include "bindings.h"
#include "gladder/ladder/cluster.h"
#include "long_call.h"

namespace gladder::python {
namespace {

using ladder::Lexicon;

/// Calls `visit` with each row, and with its sequence as Python's text.
template <class Visit>
void for_each_row(const ladder::AssignedReads& rows, const Visit& visit) {
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const ladder::AssignedReads::Row row = rows.row(at);
    visit(nb::cast(row.sequence), row);
  }
}

/// With `as_bytes`, each letter stands for a byte.
nb::list lists_of(const std::vector<std::vector<std::string>>& groups, bool as_bytes) {
  // So many new lists would have the collector walk all the others again and again.
  const int was_collecting = PyGC_Disable();
  const auto restore = [](const int* was_on) {
    if (*was_on != 0) PyGC_Enable();
  };
  const std::unique_ptr<const int, decltype(restore)> pause(&was_collecting, restore);
  nb::list lists;
  for (const std::vector<std::string>& group : groups) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    nb::list members;
    for (const std::string& sequence : group) {
      const nb::object text = nb::cast(sequence);
      const nb::object member = as_bytes ? nb::steal(PyUnicode_AsLatin1String(text.ptr())) : text;
      if (!member.is_valid()) throw nb::python_error();
      members.append(member);
    }
    lists.append(members);
  }
  return lists;
}

nb::list cluster_counts(std::vector<std::string> sequences, std::vector<double> counts,
                        bool as_bytes, std::size_t distance, std::string_view method, int threads,
                        nb::handle callback) {
  const ladder::ClusterOptions options{distance, ladder::cluster_method_named(method)};
  const auto groups = long_call(callback, [&](const Progress& progress) {
    const Context context{.threads = threads, .progress = progress};
    const Lexicon reads =
        Lexicon::verbatim_counts({std::move(sequences), std::move(counts)}, context);
    return cluster(reads, options, context).rows.groups(context);
  });
  return lists_of(groups, as_bytes);
}

}  // namespace

void bind_sequences(nb::module_& module) {
  module.def("cluster", cluster_counts, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg().none());
  module.def("counts_of", [](const Lexicon& reads) {
    // At distance 0 nothing is merged, and the rows are just put in order.
    const ladder::Clusters found = long_call(nb::none(), [&](const Progress& progress) {
      return cluster(reads, {.distance = 0}, {.progress = progress});
    });
    nb::dict counts;
    for_each_row(found.rows,
                 [&](nb::handle sequence, const auto& row) { counts[sequence] = row.count; });
    return counts;
  });
  module.def("correct", [](const Lexicon& reads, const Lexicon& whitelist, std::size_t distance,
                           int threads) {
    const ladder::Corrections found = long_call(nb::none(), [&](const Progress& progress) {
      return correct(reads, whitelist, distance, {.threads = threads, .progress = progress});
    });
    nb::dict counts;
    nb::dict nearest;
    for_each_row(found.rows, [&](nb::handle sequence, const auto& row) {
      counts[sequence] = row.count;
      nearest[sequence] = row.target;
    });
    return nb::make_tuple(counts, nearest, to_python(found.fields()));
  });
}

}  // namespace gladder::python
