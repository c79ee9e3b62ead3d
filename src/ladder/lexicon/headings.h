#pragma once

// What the titles and labels in a table of words mean.

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gladder::ladder {

/// Whether `text`, in lower case, is among `choices`.
[[nodiscard]] bool is_one_of(std::string_view text,
                             std::initializer_list<std::string_view> choices);

/// Whether a column or a field called `title` holds the words, their frequencies or their ids.
[[nodiscard]] bool names_words(std::string_view title);
[[nodiscard]] bool names_frequencies(std::string_view title);
[[nodiscard]] bool names_ids(std::string_view title);
/// The column that is headed as counts of reads: "count", or failing that the likes of "# Reads".
[[nodiscard]] std::optional<std::size_t> column_of_counts(const std::vector<std::string>& header);
/// Weaker than `names_words`: beside a column of words, a tag is a part of speech.
[[nodiscard]] bool names_tags(std::string_view title);

/// Whether a column called `title` says something about the words, as "meaning" does.
[[nodiscard]] bool names_remarks(std::string_view title);
/// As the columns of a vocabulary are headed.
[[nodiscard]] bool names_a_language(std::string_view title);

[[nodiscard]] bool is_known_heading(std::string_view cell);
/// Also anything with a blank in it.
[[nodiscard]] bool looks_like_heading(std::string_view cell);
[[nodiscard]] bool is_part_of_speech(std::string_view cell);

}  // namespace gladder::ladder
