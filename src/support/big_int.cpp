#include "gladder/big_int.h"

#include <fmt/format.h>
#include <gmp.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <ostream>

#include "gladder/error.h"
#include "text_input.h"

namespace gladder {

static_assert(sizeof(mp_limb_t) == sizeof(std::int64_t), "one limb must hold a small value");

struct BigInt::Large {
  Large() { mpz_init(number); }
  Large(const Large&) = delete;
  Large& operator=(const Large&) = delete;
  ~Large() { mpz_clear(number); }

  /// Shows either form of a value to GMP without copying it.
  class View {
   public:
    explicit View(const BigInt& value) : limb_(magnitude(value.small_)) {
      const int sign = (value.small_ > 0) - (value.small_ < 0);
      pointer_ = value.large_ ? value.large_->number : mpz_roinit_n(small_, &limb_, sign);
    }
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    operator mpz_srcptr() const { return pointer_; }

   private:
    mp_limb_t limb_;
    mpz_t small_;
    mpz_srcptr pointer_;
  };

  static std::uint64_t magnitude(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
  }

  /// GMP aborts when an allocation fails, so the size of a result is checked before it is made.
  template <class Operation>
  static BigInt compute(std::size_t result_bits, Operation operation) {
    if (result_bits > kMaxBits) {
      throw LimitError(
          fmt::format("a number would have more than {} bits, or 20 million digits", kMaxBits));
    }
    auto large = std::make_shared<Large>();
    operation(large->number);
    if (mpz_fits_slong_p(large->number) != 0) return mpz_get_si(large->number);
    BigInt result;
    result.large_ = std::move(large);
    return result;
  }

  static BigInt apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const BigInt& a,
                      const BigInt& b, std::size_t result_bits) {
    return compute(result_bits, [&](mpz_ptr out) { operation(out, View(a), View(b)); });
  }

  static BigInt from_digits(const std::string& digits) {
    return compute(digits.size() * 10 / 3,
                   [&](mpz_ptr out) { mpz_set_str(out, digits.c_str(), 10); });
  }

  static BigInt power(const BigInt& base, const BigInt& exponent) {
    if (base <= 1) return exponent == 0 ? 1 : base;
    const auto count = static_cast<std::size_t>(*std::min(exponent, BigInt(kMaxBits)).to_int64());
    return compute((base - 1).bit_width() * count + 1,
                   [&](mpz_ptr out) { mpz_pow_ui(out, View(base), count); });
  }

  mpz_t number;
};

namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes separators of thousands. Groups must have three digits, so that "1,5" is not read as 15.
std::optional<std::string> ungrouped(std::string_view text) {
  std::string digits;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(",_", start), text.size());
    const std::string_view group = text.substr(start, end - start);
    if (!all_digits(group) || (start > 0 && group.size() != 3)) return std::nullopt;
    digits += group;
    start = end + 1;
  }
  return digits;
}

void refuse_zero_divisor(const BigInt& divisor) {
  if (divisor == 0) throw InputError("division by zero");
}

}  // namespace

BigInt BigInt::parse(std::string_view text) {
  const auto refusal = [&] {
    return InputError(fmt::format(
        "'{}' is not a whole number; write it like 1000, 1,000, 1e6 or 2^100", excerpt(text)));
  };
  const auto whole = [&](std::string_view part) {
    const std::optional<std::string> digits = ungrouped(part);
    if (!digits) throw refusal();
    return Large::from_digits(*digits);
  };

  std::string_view rest = text;
  const int sign = rest.starts_with('-') ? -1 : 1;
  if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);

  if (const auto powers = std::ranges::count(rest, '^'); powers > 0) {
    // Each power can take a good part of a second, and 2^2^2^2^2^2 is too large already.
    constexpr int kMostPowers = 4;
    if (powers > kMostPowers) throw LimitError("a number can have at most four '^'");
    // A tower is read from the top down.
    BigInt value = 1;
    for (std::size_t at = rest.rfind('^'); at != std::string_view::npos; at = rest.rfind('^')) {
      value = Large::power(whole(rest.substr(at + 1)), value);
      rest = rest.substr(0, at);
    }
    return sign * Large::power(whole(rest), value);
  }

  const std::size_t mark = rest.find_first_of("eE");
  if (mark == std::string_view::npos) return sign * whole(rest);
  const std::size_t point = std::min(rest.find('.'), mark);
  const std::string_view fraction = point < mark ? rest.substr(point + 1, mark - point - 1) : "";
  const BigInt scale = Large::power(10, fraction.size());
  const BigInt mantissa =
      whole(rest.substr(0, point)) * scale + (fraction.empty() ? 0 : whole(fraction));
  rest.remove_prefix(mark + 1);
  if (rest.starts_with('+')) rest.remove_prefix(1);
  const BigInt scaled = mantissa * Large::power(10, whole(rest));
  if (scaled % scale != 0) throw refusal();
  return sign * (scaled / scale);
}

BigInt BigInt::power_of_two(std::size_t exponent) { return BigInt(1) << exponent; }

std::string BigInt::to_string() const {
  if (!large_) return std::to_string(small_);
  std::string text(mpz_sizeinbase(large_->number, 10) + 2, '\0');
  mpz_get_str(text.data(), 10, large_->number);
  text.resize(text.find('\0'));
  return text;
}

double BigInt::to_double() const {
  if (!large_) return static_cast<double>(small_);
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, large_->number);
  return std::ldexp(mantissa, static_cast<int>(exponent));
}

std::size_t BigInt::bit_width() const {
  return large_ ? mpz_sizeinbase(large_->number, 2) : std::bit_width(Large::magnitude(small_));
}

bool BigInt::bit(std::size_t index) const {
  if (large_) return mpz_tstbit(large_->number, index) != 0;
  return ((small_ >> std::min<std::size_t>(index, 63)) & 1) != 0;
}

std::size_t BigInt::hash() const {
  constexpr unsigned long kPrime = (1UL << 61) - 1;
  return large_ ? mpz_fdiv_ui(large_->number, kPrime) : static_cast<std::size_t>(small_);
}

BigInt operator+(const BigInt& a, const BigInt& b) {
  std::int64_t sum = 0;
  if (!a.large_ && !b.large_ && !__builtin_add_overflow(a.small_, b.small_, &sum)) return sum;
  return BigInt::Large::apply(mpz_add, a, b, std::max(a.bit_width(), b.bit_width()) + 1);
}

BigInt operator-(const BigInt& a, const BigInt& b) {
  std::int64_t rest = 0;
  if (!a.large_ && !b.large_ && !__builtin_sub_overflow(a.small_, b.small_, &rest)) return rest;
  return BigInt::Large::apply(mpz_sub, a, b, std::max(a.bit_width(), b.bit_width()) + 1);
}

BigInt operator*(const BigInt& a, const BigInt& b) {
  std::int64_t all = 0;
  if (!a.large_ && !b.large_ && !__builtin_mul_overflow(a.small_, b.small_, &all)) return all;
  return BigInt::Large::apply(mpz_mul, a, b, a.bit_width() + b.bit_width());
}

BigInt operator/(const BigInt& a, const BigInt& b) {
  refuse_zero_divisor(b);
  if (!a.large_ && b.small_ > 0) return a.small_ / b.small_ - (a.small_ % b.small_ < 0 ? 1 : 0);
  return BigInt::Large::apply(mpz_fdiv_q, a, b, a.bit_width());
}

BigInt operator%(const BigInt& a, const BigInt& b) {
  refuse_zero_divisor(b);
  if (!a.large_ && b.small_ > 0) {
    const std::int64_t rest = a.small_ % b.small_;
    return rest < 0 ? rest + b.small_ : rest;
  }
  return BigInt::Large::apply(mpz_fdiv_r, a, b, b.bit_width());
}

BigInt operator<<(const BigInt& a, std::size_t bits) {
  const std::size_t result_bits = a.bit_width() + std::min(bits, BigInt::kMaxBits + 1);
  if (result_bits < 64) return a.small_ << bits;
  return BigInt::Large::compute(
      result_bits, [&](mpz_ptr out) { mpz_mul_2exp(out, BigInt::Large::View(a), bits); });
}

BigInt operator>>(const BigInt& a, std::size_t bits) {
  if (!a.large_) return a.small_ >> std::min<std::size_t>(bits, 63);
  return BigInt::Large::compute(a.bit_width(),
                                [&](mpz_ptr out) { mpz_fdiv_q_2exp(out, a.large_->number, bits); });
}

std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
  if (!a.large_ && !b.large_) return a.small_ <=> b.small_;
  return mpz_cmp(BigInt::Large::View(a), BigInt::Large::View(b)) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const BigInt& value) {
  return out << value.to_string();
}

}  // namespace gladder
