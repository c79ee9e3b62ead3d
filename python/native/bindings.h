#pragma once

#include <nanobind/nanobind.h>

#include <span>

#include "gladder/ladder/lexicon.h"

namespace gladder::python {

void bind_life(nanobind::module_& module);
void bind_run(nanobind::module_& module);
void bind_batch(nanobind::module_& module);
void bind_occurrences(nanobind::module_& module);
void bind_census(nanobind::module_& module);
void bind_objects(nanobind::module_& module);
void bind_search(nanobind::module_& module);
void bind_render(nanobind::module_& module);
void bind_word_lists(nanobind::module_& module);
void bind_ladder(nanobind::module_& module);
void bind_sequences(nanobind::module_& module);
void bind_series(nanobind::module_& module);

/// Each with the keyword that its remedy asks for.
[[nodiscard]] nanobind::list texts_of(std::span<const ladder::Note> notes);

}  // namespace gladder::python
