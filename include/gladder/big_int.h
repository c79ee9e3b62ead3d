#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace gladder {

/// An exact integer of any size. Values that fit 64 bits allocate nothing.
///
/// `/`, `%` and `>>` round toward minus infinity, as in Python. A result of more than `kMaxBits`
/// bits throws LimitError; division by zero throws InputError.
class BigInt {
 public:
  static constexpr std::size_t kMaxBits = std::size_t{1} << 26;

  BigInt() = default;

  template <std::integral T>
    requires(sizeof(T) <= sizeof(std::int64_t))
  BigInt(T value) : small_(static_cast<std::int64_t>(value)) {
    if constexpr (std::unsigned_integral<T>) {
      if (small_ < 0) *this += power_of_two(64);
    }
  }

  /// Reads "1000", "-1,000", "1_000", "1e6", "2.5e3" or "2^100". Throws InputError otherwise.
  [[nodiscard]] static BigInt parse(std::string_view text);
  [[nodiscard]] static BigInt power_of_two(std::size_t exponent);

  /// Plain decimal digits, after a minus sign if negative.
  [[nodiscard]] std::string to_string() const;
  /// The value, or nullopt if it does not fit.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const {
    return large_ ? std::nullopt : std::optional(small_);
  }
  /// A nearby double; an infinity if the value is out of range.
  [[nodiscard]] double to_double() const;
  /// The number of bits in the absolute value; 0 for zero.
  [[nodiscard]] std::size_t bit_width() const;
  /// One bit of the two's complement form.
  [[nodiscard]] bool bit(std::size_t index) const;
  [[nodiscard]] std::size_t hash() const;

  friend BigInt operator+(const BigInt& a, const BigInt& b);
  friend BigInt operator-(const BigInt& a, const BigInt& b);
  friend BigInt operator*(const BigInt& a, const BigInt& b);
  friend BigInt operator/(const BigInt& a, const BigInt& b);
  friend BigInt operator%(const BigInt& a, const BigInt& b);
  friend BigInt operator<<(const BigInt& a, std::size_t bits);
  friend BigInt operator>>(const BigInt& a, std::size_t bits);
  friend BigInt operator-(const BigInt& a) { return BigInt() - a; }
  BigInt& operator+=(const BigInt& other) { return *this = *this + other; }
  BigInt& operator-=(const BigInt& other) { return *this = *this - other; }
  BigInt& operator*=(const BigInt& other) { return *this = *this * other; }

  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b);
  friend bool operator==(const BigInt& a, const BigInt& b) { return std::is_eq(a <=> b); }
  friend std::ostream& operator<<(std::ostream& out, const BigInt& value);

 private:
  struct Large;

  std::int64_t small_ = 0;
  std::shared_ptr<const Large> large_;  // Set exactly when the value does not fit `small_`.
};

}  // namespace gladder

template <>
struct std::hash<gladder::BigInt> {
  std::size_t operator()(const gladder::BigInt& value) const { return value.hash(); }
};
