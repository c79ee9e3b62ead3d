// By ICU and not utf8proc, which splits conjuncts such as क्ष before its version 2.9.

#include "language/graphemes.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <tuple>

#include "language/icu.h"
#include "language/letters.h"

namespace gladder::ladder {
namespace {

IcuPointer<UBreakIterator> open_grapheme_breaks() {
  UErrorCode status = U_ZERO_ERROR;
  IcuPointer<UBreakIterator> breaks(ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status), ubrk_close);
  require_success(status);
  return breaks;
}

}  // namespace

std::vector<std::string_view> graphemes_of(std::string_view word) {
  std::ignore = code_points_of(word);  // ICU would pass over bad bytes.
  thread_local const IcuPointer<UBreakIterator> breaks = open_grapheme_breaks();
  UErrorCode status = U_ZERO_ERROR;
  UText text = UTEXT_INITIALIZER;
  utext_openUTF8(&text, word.data(), static_cast<std::int64_t>(word.size()), &status);
  const IcuPointer<UText> closer(&text, [](UText* open) { utext_close(open); });
  ubrk_setUText(breaks.get(), &text, &status);
  require_success(status);

  std::vector<std::string_view> graphemes;
  for (std::size_t start = 0; start < word.size(); start += graphemes.back().size()) {
    graphemes.push_back(word.substr(start, ubrk_next(breaks.get()) - start));
  }
  return graphemes;
}

}  // namespace gladder::ladder
