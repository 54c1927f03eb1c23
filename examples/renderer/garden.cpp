#include "examples/renderer/garden.h"

#include <cmath>
#include <numbers>
#include <random>

namespace example {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;

class Dice {
 public:
  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(engine_() % 4096) / 4096;
  }

 private:
  std::mt19937 engine_;
};

// Rings of random widths around the y axis, twisted, and closed by a tip.
void add_spire(Garden& garden, Dice& dice) {
  const auto sides = static_cast<std::uint32_t>(dice.between(3, 9));
  const auto rings = static_cast<std::uint32_t>(dice.between(3, 7));
  const float twist = dice.between(-0.4F, 0.4F);
  const float shoulder = dice.between(0.75F, 0.98F);
  const auto first_vertex = static_cast<std::uint32_t>(garden.positions.size());
  const std::size_t first_index = garden.indices.size();

  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    const auto level = static_cast<float>(ring);
    const bool is_tip = ring == rings;
    const float radius = is_tip ? 0 : dice.between(0.55F, 1);
    const float y = is_tip ? 1 : shoulder * level / static_cast<float>(rings - 1);
    for (std::uint32_t side = 0; side < sides; ++side) {
      const float angle =
          turn * static_cast<float>(side) / static_cast<float>(sides) + twist * level;
      garden.positions.push_back({radius * std::cos(angle), y, radius * std::sin(angle)});
      if (is_tip) continue;
      const std::uint32_t here = first_vertex + ring * sides + side;
      const std::uint32_t next = first_vertex + ring * sides + (side + 1) % sides;
      garden.indices.insert(garden.indices.end(),
                            {here, here + sides, next, next, here + sides, next + sides});
    }
  }
  garden.offsets.push_back(static_cast<std::int32_t>(first_index * sizeof(std::uint32_t)));
  garden.counts.push_back(static_cast<std::int32_t>(garden.indices.size() - first_index));
}

// From deep blue through magenta and orange to gold, as `shade` goes from 0 to 1.
Vec4 colour_at(float shade) {
  constexpr std::array<Vec3, 5> stops = {{{0.02F, 0.45F, 0.55F},
                                          {0.08F, 0.14F, 0.75F},
                                          {0.65F, 0.06F, 0.45F},
                                          {1.00F, 0.25F, 0.06F},
                                          {1.00F, 0.80F, 0.25F}}};
  const float place = std::fmin(std::fmax(shade, 0.0F), 0.999F) * (stops.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  Vec4 colour{};
  for (std::size_t i = 0; i < 3; ++i) {
    colour[i] = std::lerp(stops[below][i], stops[below + 1][i], place - std::floor(place));
  }
  return colour;
}

Placement place(int index, int mesh_count, Dice& dice) {
  const float distance = std::sqrt(static_cast<float>(index) / static_cast<float>(mesh_count));
  const float bearing = static_cast<float>(index) * turn / std::numbers::phi_v<float>;
  const float ridge = 0.5F + 0.5F * std::sin(3 * bearing + 11 * distance);
  const float peak = std::exp(-9 * distance * distance);
  const float rise = 0.6F * ridge * (1 - 0.5F * distance) * (1 - peak) + peak;

  const float width = 1.05F / std::sqrt(static_cast<float>(mesh_count));
  const float height = (0.035F + 0.36F * rise * rise) * dice.between(0.75F, 1.2F);
  const float spin = dice.between(0, turn);
  const float cosine = width * std::cos(spin);
  const float sine = width * std::sin(spin);
  return {{{{cosine, 0, sine, distance * std::cos(bearing)},
            {0, height, 0, 0},
            {-sine, 0, cosine, distance * std::sin(bearing)}}},
          colour_at(1.25F * rise + dice.between(-0.08F, 0.08F))};
}

}  // namespace

Garden grow_garden(int mesh_count) {
  Garden garden;
  Dice dice;
  for (int i = 0; i < mesh_count; ++i) {
    add_spire(garden, dice);
    garden.placements.push_back(place(i, mesh_count, dice));
  }
  return garden;
}

}  // namespace example
