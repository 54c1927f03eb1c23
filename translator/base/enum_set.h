#pragma once

#include <cstdint>
#include <initializer_list>

namespace esslc {

// A set of the values of an enum that has no more of them than `Bits` has bits.
template <class Enum, class Bits = std::uint32_t>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> values) {
    for (const Enum value : values) insert(value);
  }

  constexpr bool contains(Enum value) const { return (bits_ & bit(value)) != 0; }
  constexpr bool intersects(EnumSet other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool includes(EnumSet other) const { return (other.bits_ & ~bits_) == 0; }
  constexpr bool empty() const { return bits_ == 0; }

  constexpr void insert(Enum value) { bits_ |= bit(value); }
  constexpr void insert(EnumSet other) { bits_ |= other.bits_; }
  constexpr void erase(Enum value) { bits_ &= ~bit(value); }

  constexpr EnumSet operator&(EnumSet other) const {
    other.bits_ &= bits_;
    return other;
  }
  constexpr EnumSet operator-(EnumSet other) const {
    other.bits_ = bits_ & ~other.bits_;
    return other;
  }
  constexpr bool operator==(const EnumSet&) const = default;

 private:
  static constexpr Bits bit(Enum value) { return Bits{1} << static_cast<unsigned>(value); }

  Bits bits_ = 0;
};

}  // namespace esslc
