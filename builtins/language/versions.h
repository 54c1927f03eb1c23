#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

namespace esslc {

// A set of the versions that the front end reads: ESSL 1.00 and 3.00, and GLSL 1.10 to 3.30.
enum class Versions : std::uint8_t {
  neither = 0,
  essl100 = 1,
  essl300 = 2,
  both = 3,  // of ESSL
  desktop = 0xFC,
  all = 0xFF,
};

constexpr Versions operator|(Versions a, Versions b) {
  return static_cast<Versions>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr bool intersect(Versions a, Versions b) {
  return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}

// The number alone tells ESSL from GLSL.
constexpr bool is_desktop_version(int version) {
  return version != 100 && (version < 300 || version > 320);
}

// The set of just this version. Any later one counts as the last of its language.
constexpr Versions only_version(int version) {
  if (!is_desktop_version(version)) return version == 100 ? Versions::essl100 : Versions::essl300;
  return static_cast<Versions>(version < 330 ? 4U << (version - 110) / 10 : 0x80U);
}

constexpr bool includes(Versions versions, int version) {
  return intersect(versions, only_version(version));
}

// Desktop GLSL from this version on.
constexpr Versions glsl_from(int version) {
  return static_cast<Versions>(0x100U - static_cast<unsigned>(only_version(version)));
}

// ESSL 3.00, and desktop GLSL from this version on.
constexpr Versions essl300_and_glsl(int version) { return Versions::essl300 | glsl_from(version); }

// The first version of desktop GLSL in the set, or 0.
constexpr int first_glsl_in(Versions versions) {
  for (const int version : {110, 120, 130, 140, 150, 330}) {
    if (includes(versions, version)) return version;
  }
  return 0;
}

// "1.20" for 120.
inline std::string number_of_version(int version) { return std::to_string(version).insert(1, "."); }

// The word after the number in desktop GLSL's #version.
enum class GlProfile : std::uint8_t { unnamed, core, compatibility };

}  // namespace esslc
