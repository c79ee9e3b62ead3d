#include "lexicon/offensive_words.h"

#include <algorithm>
#include <array>

#include "job.h"
#include "language/letters.h"
#include "lexicon/fields.h"

namespace gladder::ladder {
namespace {

// The lists are model-labelled, and err towards blocking: a puzzle loses little by lacking a word.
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

// The lists above decide which puzzle a seed gives, and so are fixed. New words go into these.

constexpr std::string_view kAddedStems =
    "nffjvcr onqnff ornare obbat ohzubyr ohggurnq ohggubyr pbpxfhpx penccre phaavyvathf qnexrl "
    "qvcfuvg qbhpuront qhzonff srypu shpxurnq shpxhc shpxjvg tnatonat tvcfl tlccb unaqwbo uneqba "
    "urro ubaxrl vawha wnpxbss wrexbss wvtnobb xnsve ynqlobl yrmml znfgheongvba zvys alzcub "
    "bpgbebba bsnl cnrqb crqb cunyyhf cvxrl cbynpx cbbsgre dhnqebba evzwbo furral furznyr fuvxfn "
    "fuvgsnpr fuvgybnq fznegnff fzrtzn fbqbzvgr fbqbzvmr gbjryurnq juberubhfr jvttre ";

constexpr std::string_view kAddedForms =
    "noob noobf obvax obvaxrq obvaxvat obvaxf pbbyl phaavrf phaal snttbgel snc snccrq snccvat "
    "sncf sevt sevttrq sevttvat sevtf uror urorf ubeavre ubeavrfg ulzvr ulzvrf wrjvat yrm yrmmvr "
    "zvatr zvatrf zbat zbatf artebvq artebvqf avt avtten avten avtenf avtf cbynx cbynxf cbbagnat "
    "frkg frkgvat frkgf fuvgr fuvgrf fuvgyrff fcnmm fcvx fcvxf gneq gneqf gvggvr gjvax gjvaxf ";

/// Insults and coarse words, which are no reason to change a puzzle that may be in print.
constexpr std::string_view kCoarseForms =
    "qvax qvaxf snaavrf snaal ulzra ulzraf ynovn zbeba zbebavp zbebaf chovp frkvre frkvrfg "
    "fvffvrf fvffl fcrez fcrezf ";

/// What the endings make of those stems by accident.
constexpr auto kHarmlessForms = std::to_array<std::string_view>(
    {"beaneries", "beanery", "chinked",   "chinking", "darked",    "darker",    "darking",
     "darkish",   "dicker",  "dickers",   "honked",   "honker",    "honkers",   "honking",
     "husses",    "nooked",  "rapier",    "retarder", "retarders", "retarding", "shaggier",
     "shaggiest", "shaggy",  "sheened",   "sheening", "spunkier",  "spunkiest", "spunky",
     "titter",    "titters", "wiggeries", "wiggery",  "yiddish"});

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

std::vector<std::string> inflect(std::string_view stems, std::string_view forms) {
  std::vector<std::string> words = decipher(forms);
  for (const std::string& stem : decipher(stems)) {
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

/// In the order of `Offence`.
const std::array<std::vector<std::string>, 3>& block_lists() {
  static const std::array lists = {inflect(kBlockedStems, kBlockedForms),
                                   inflect(kAddedStems, kAddedForms), inflect("", kCoarseForms)};
  return lists;
}

}  // namespace

Offence offence_of(std::string_view word) {
  const std::string small = respell(word, {});
  const auto* const list = std::ranges::find_if(
      block_lists(), [&](const auto& words) { return std::ranges::binary_search(words, small); });
  return static_cast<Offence>(list - block_lists().begin());
}

bool is_offensive(std::string_view word) {
  return offence_of(word) != Offence::none &&
         !std::ranges::binary_search(kHarmlessForms, respell(word, {}));
}

bool is_offensive_in(const WordTable& table, std::string_view word) {
  return !table.is_foreign() && is_offensive(word);
}

std::vector<WordId> offensive_words_in(const WordTable& table, const Context& context) {
  std::vector<WordId> ids;
  if (!table.speller || table.speller->spelling.keep_case) {
    for (WordId id = 0; id < table.size(); ++id) {
      if (id % (1 << 16) == 0) report_to(context, 0);
      if (is_offensive(table.key(id))) ids.push_back(id);
    }
    return ids;
  }
  for (const std::vector<std::string>& list : block_lists()) {
    for (const std::string& word : list) {
      if (const WordId id = table.find(word); id != kNoWord && is_offensive(word))
        ids.push_back(id);
    }
  }
  return ids;
}

}  // namespace gladder::ladder
