#include "cluster/keyed_words.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "job.h"
#include "random.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMostSketchFields = 16;

KeyFields fields_of_keys(const Alphabet& alphabet, const WordGroup& group) {
  if (group.stride == 1) return {alphabet.bits(), group.length};
  const std::size_t count = std::min(group.length, kMostSketchFields);
  return {static_cast<unsigned>(64 / count), count};
}

/// Each field is a sum of letters with odd weights, so a letter of DNA cannot change unseen.
class Sketcher {
 public:
  Sketcher(const Alphabet& alphabet, std::size_t length, unsigned width)
      : alphabet_(alphabet), width_(width), letters_(length, 0), places_(length) {
    // Each round starts at another field, so that letters at regular intervals do not share one.
    const std::size_t fields = std::min(length, kMostSketchFields);
    for (std::size_t at = 0; at < length; ++at) {
      places_[at] = {static_cast<std::uint32_t>((at + scramble(at / fields) % fields) % fields),
                     static_cast<std::uint32_t>(scramble(at) | 1)};
    }
  }

  [[nodiscard]] std::uint64_t sketch(const std::uint64_t* limbs) {
    alphabet_.unpack(limbs, letters_.size(), letters_.data());
    std::array<std::uint32_t, kMostSketchFields> sums{};
    for (std::size_t at = 0; at < letters_.size(); ++at) {
      sums[places_[at].field] += alphabet_.code_of(letters_[at]) * places_[at].weight;
    }
    std::uint64_t key = 0;
    for (const std::uint32_t sum : std::span(sums).first(std::min(letters_.size(), sums.size()))) {
      key = (key << width_) | (sum & ((std::uint64_t{1} << width_) - 1));
    }
    return key;
  }

 private:
  struct Place {
    std::uint32_t field;
    std::uint32_t weight;
  };

  const Alphabet& alphabet_;
  unsigned width_;
  Letters letters_;
  std::vector<Place> places_;
};

}  // namespace

KeyFields::KeyFields(unsigned width, std::size_t count) : width_(width) {
  const std::uint64_t top = std::uint64_t{1} << (width - 1);
  for (std::size_t field = 0; field < count; ++field) {
    tops_ = (tops_ << width) | top;
    rests_ = (rests_ << width) | (top - 1);
  }
}

KeyedWords::KeyedWords(const Alphabet& alphabet, const WordGroup& group, const Context& context,
                       std::optional<std::span<const WordId>> ids)
    : group_(group),
      letters_(alphabet.bits(), alphabet.letters_per_limb()),
      fields_(fields_of_keys(alphabet, group)),
      memory_(context.memory) {
  const std::size_t count = ids ? ids->size() : group.count;
  memory_.resize(static_cast<double>(2 * count * (sizeof(std::uint64_t) + sizeof(WordId))),
                 "comparing the sequences");
  keys_.resize(count);
  spare_keys_.resize(count);
  ids_.resize(count);
  spare_ids_.resize(count);
  if (ids) {
    std::ranges::copy(*ids, ids_.begin());
  } else {
    std::iota(ids_.begin(), ids_.end(), group.first);
  }
  if (!has_sketches()) {
    std::ranges::transform(ids_, keys_.begin(), [&](WordId id) { return *group_.limbs_of(id); });
    return;
  }
  constexpr std::size_t kWordsBetweenReports = 1 << 10;
  Sketcher sketcher(alphabet, group_.length, fields_.width());
  for (std::size_t at = 0; at < count; ++at) {
    if (at % kWordsBetweenReports == 0) report_to(context, 0);
    keys_[at] = sketcher.sketch(group_.limbs_of(ids_[at]));
  }
}

std::vector<std::uint32_t> KeyedWords::Run::sort_by_digit(unsigned shift, unsigned width) const {
  const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
  // Each count lies two places on. Summing and then filling moves it back to where its run starts.
  std::vector<std::uint32_t> starts(mask + 3);
  const std::span<std::uint64_t> from_keys = keys();
  const std::span<WordId> from_ids = ids();
  for (const std::uint64_t key : from_keys) ++starts[((key >> shift) & mask) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::uint64_t* const to_keys = words->spare_keys_.data() + start;
  WordId* const to_ids = words->spare_ids_.data() + start;
  std::uint32_t* const next = starts.data() + 1;
  for (std::size_t at = 0; at < from_keys.size(); ++at) {
    const std::uint64_t key = from_keys[at];
    const std::uint32_t place = next[(key >> shift) & mask]++;
    to_keys[place] = key;
    to_ids[place] = from_ids[at];
  }
  std::copy_n(to_keys, size, from_keys.begin());
  std::copy_n(to_ids, size, from_ids.begin());
  starts.pop_back();
  return starts;
}

}  // namespace gladder::ladder
