#include "lexicon/offensive_words.h"

#include <algorithm>
#include <array>

#include "lexicon/fields.h"
#include "lexicon/spelling.h"

namespace gladder::ladder {
namespace {

// Both lists are model-labelled, and err towards blocking: a puzzle loses little by lacking a word.
// They are in ROT13 so that nobody has to read them by accident.

/// Blocked with every ending.
constexpr std::string_view kBlockedStems =
    "nany nahf nefr nefrubyr nffubyr onfgneq ovzob ovgpu oybjwbo obyybpx obare obbo ohttre "
    "ohyyfuvg puvax pyvg pyvgbevf pbpxfhpxre pbbyvr pbba pergva pevccyr phag qntb qnza qnexvr "
    "qnexl qvpx qvpxurnq qvyqb qbhpur qlxr snt snttbg sntbg sneg sryyngvb shpx tvzc tbqqnz "
    "tbqqnza tbqqnzarq tbyyvjbt tbbx tevatb tlc uneybg ubzb ubaxvr ubaxl ubbxre ubefrfuvg uhffl "
    "vaprfg wnpxnff wvfz wvmm xnssve xvxr xenhg yrfob znfgheongr zvqtrg zbatbybvq zbgureshpx "
    "zhynggb anmv arterff arteb avttn avttneq avttnm avttre abbxl betnfz betl cnxv crpxre cravf "
    "cvpxnavaal cvzc cvff cbbs cbba cbea cbeab chor chffl dhrre dhvz enturnq encr encvfg erqfxva "
    "ergneq fnzob fpuybat fpebghz frzra funt fuvg fuvgurnq fxnax fyhg fzhg fbqbzl fcnfgvp fcnm "
    "fcvpx fchax fdhnj gvggl gbffre genaal gheq gjng intvan ihyin jnax jrapu jrgonpx juvgrl juber "
    "jbt lvq ";

/// Blocked only as they are, since endings make harmless words of them.
constexpr std::string_view kBlockedForms =
    "nob nobf nff nffrf nffung ohgg ohggf pbpx pbpxf penc penccrq penccvat penccl pencf phz "
    "phzzvat phzf qvxr qvxrf tlcfvrf tlcfl ub ubeal ubf wnc wncf wrj wrjrq wrjf ylapu ylapurq "
    "ylapuvat cevpx cevpxf frk frkl fung fcvp fcvpf gvg gvgf jbc jbcf ";

constexpr std::array<std::string_view, 12> kEndings = {"",    "s", "es",  "ed",  "er",   "ers",
                                                       "ing", "y", "ies", "ier", "iest", "ish"};

std::vector<std::string> decipher(std::string_view list) {
  CsvRow row;
  const auto& fields = split_fields(row, list, ' ');
  std::vector<std::string> words(fields.begin(), fields.end());
  for (std::string& word : words) {
    for (char& letter : word) letter = static_cast<char>('a' + (letter - 'a' + 13) % 26);
  }
  return words;
}

std::vector<std::string> inflect_blocked_words() {
  std::vector<std::string> words = decipher(kBlockedForms);
  for (const std::string& stem : decipher(kBlockedStems)) {
    for (const std::string_view ending : kEndings) {
      words.push_back(stem + std::string(ending));
      if (ending.empty() || ending == "s") continue;
      // As in "bake, baking", "pony, ponies" and "chat, chatty".
      const bool drops_last = stem.ends_with('e') || stem.ends_with('y');
      words.push_back((drops_last ? stem.substr(0, stem.size() - 1) : stem + stem.back()) +
                      std::string(ending));
    }
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace

bool is_offensive(std::string_view word) {
  static const std::vector<std::string> blocked = inflect_blocked_words();
  return std::ranges::binary_search(blocked, respell(word, {}));
}

}  // namespace gladder::ladder
