#include <algorithm>

#include "bindings.h"
#include "conversions.h"
#include "gladder/ladder/lexicon.h"
#include "long_call.h"

namespace gladder::python {
namespace {

/// A class of its own, because nanobind would convert a variant and so copy its words.
struct WordSource {
  ladder::ListSource source;

  [[nodiscard]] bool may_exceed(std::size_t words) const {
    const auto* const entries = std::get_if<ladder::ListEntries>(&source);
    return entries != nullptr ? entries->words.size() > words
                              : !std::holds_alternative<ladder::EnglishList>(source);
  }
};

/// The words, and their frequencies if there are any: what `ListEntries` holds.
std::pair<std::vector<std::string>, std::vector<double>> entries_of(
    const ladder::Lexicon& lexicon) {
  std::vector<std::string> words;
  std::vector<double> frequencies;
  for (std::size_t i = 0; i < lexicon.size(); ++i) {
    words.push_back(lexicon.word(i));
    if (lexicon.has_frequencies()) frequencies.push_back(lexicon.frequency(words.back()));
  }
  return {std::move(words), std::move(frequencies)};
}

void bind_list_options(nb::module_& module) {
  nb::class_<WordSource>(module, "ListSource")
      .def_static("english", [] { return WordSource(); })
      .def_static("file", [](std::filesystem::path path) { return WordSource{std::move(path)}; })
      .def_static(
          "entries",
          [](std::vector<std::string> words, std::vector<double> frequencies) {
            return WordSource{ladder::ListEntries{std::move(words), std::move(frequencies)}};
          })
      .def("may_exceed", &WordSource::may_exceed);

  using ladder::ListOptions;
  nb::class_<ladder::Spelling>(module, "Spelling").def(nb::init<bool, bool, bool>());
  nb::class_<ladder::Counting>(module, "Counting").def(nb::init<std::size_t, std::size_t>());
  nb::class_<ListOptions>(module, "ListOptions")
      .def(nb::init<ladder::Spelling, std::string, bool, bool, std::string, std::string>())
      .def("expand_by",
           [](ListOptions& self, std::filesystem::path path) { self.affixes = std::move(path); })
      .def("expect_other_lists", [](ListOptions& self) { self.has_other_lists = true; })
      .def("add",
           [](ListOptions& self, const WordSource& more) { self.add.push_back(more.source); })
      .def("exclude",
           [](ListOptions& self, const WordSource& less) { self.exclude.push_back(less.source); });
}

}  // namespace

nb::list texts_of(std::span<const ladder::Note> notes) {
  nb::list texts;
  for (const ladder::Note& note : notes) {
    const char* const keyword = note.remedy == Remedy::encoding  ? " as encoding="
                                : note.remedy == Remedy::column  ? " as column="
                                : note.remedy == Remedy::affixes ? " as affixes="
                                                                 : "";
    texts.append(lenient_text(note.text + keyword));
  }
  return texts;
}

void bind_word_lists(nb::module_& module) {
  using ladder::Lexicon;
  bind_list_options(module);
  // Each source is read once, and so gives up its words.
  nb::class_<Lexicon>(module, "Lexicon")
      .def_static(
          "read",
          [](WordSource& words, const ladder::ListOptions& options) {
            return Lexicon::read(std::move(words.source), options);
          },
          WithoutGil())
      .def(
          "read_alike",
          [](const Lexicon& self, WordSource& words) {
            return self.read_alike(std::move(words.source));
          },
          WithoutGil())
      .def_static(
          "count",
          [](WordSource& reads, ladder::ListOptions options, ladder::Counting counting,
             nb::handle callback) {
            options.counting = counting;
            return long_call(callback, [&](const Progress& progress) {
              return Lexicon::read(std::move(reads.source), options, {.progress = progress});
            });
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "count_alike",
          [](const Lexicon& self, WordSource& reads, ladder::Counting counting,
             nb::handle callback) {
            return long_call(callback, [&](const Progress& progress) {
              return self.count_alike(std::move(reads.source), counting, {.progress = progress});
            });
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def_static("verbatim", Lexicon::verbatim, WithoutGil())
      .def("size", &Lexicon::size)
      .def("word", &Lexicon::word)
      .def("entries", entries_of, WithoutGil())
      .def("contains", &Lexicon::contains)
      .def("of_length", &Lexicon::of_length, WithoutGil())
      .def(
          "family_safe", [](const Lexicon& self) { return self.family_safe(); }, WithoutGil())
      .def("lost",
           [](const Lexicon& self) -> std::pair<std::size_t, std::string> {
             const auto skipped = self.skipped();
             const auto lost = std::ranges::find(skipped, ladder::Skipped::Reason::not_a_word,
                                                 &ladder::Skipped::reason);
             if (lost == skipped.end()) return {};
             return {lost->count, lost->example};
           })
      .def("notes", [](const Lexicon& self) { return texts_of(self.notes()); });
}

}  // namespace gladder::python
