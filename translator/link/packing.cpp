#include "translator/link/packing.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "translator/link/locations.h"

namespace esslc::link {
namespace {

constexpr unsigned grid_width = 4;

// A mat2 takes two whole rows.
unsigned width_of(Type type) {
  return type.element() == Type::matrix(2, 2) ? grid_width : type.rows();
}

// mat4, mat2, vec4, mat3, vec3, vec2, scalars. An oblong matrix ranks as the square around it.
int rank_of(Type type) {
  constexpr int matrices[] = {1, 3, 0};
  constexpr int vectors[] = {6, 5, 4, 2};
  return type.columns() > 1 ? matrices[std::max(type.columns(), type.rows()) - 2]
                            : vectors[type.rows() - 1];
}

// The specification puts longer arrays first. Chromium compares lengths only within one type, so an
// int array does not overtake a shorter float array. This comparison is not a strict weak order, so
// std::sort cannot use it.
std::vector<std::size_t> packing_order(std::span<const Type> varyings, std::size_t fields) {
  const auto overtakes = [](Type type, Type other) {
    return type.element() == other.element() ? location_count(type) > location_count(other)
                                             : rank_of(type) < rank_of(other);
  };
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < varyings.size(); ++index) {
    auto place = order.end();
    while (place != order.begin() && place[-1] >= fields &&
           overtakes(varyings[index], varyings[place[-1]])) {
      --place;
    }
    order.insert(place, index);
  }
  return order;
}

class Grid {
 public:
  explicit Grid(int rows) : taken_(static_cast<std::size_t>(std::max(rows, 0))) {}

  bool place(Type type) {
    const std::int64_t height = location_count(type);
    const unsigned width = width_of(type);
    if (width == 1) return place_scalars(height);
    constexpr unsigned right_half = 0b1100;
    return take(find(taken_.begin(), taken_.end(), height, (1U << width) - 1)) ||
           (width == 2 && take(find(taken_.rbegin(), taken_.rend(), height, right_half)));
  }

 private:
  template <class Row>
  struct Area {
    Row first;
    std::int64_t height;
    unsigned columns;  // a bit for each
  };

  template <class Row>
  static std::optional<Area<Row>> find(const Row& begin, const Row& end, std::int64_t height,
                                       unsigned columns) {
    const Row first =
        std::search_n(begin, end, height, columns,
                      [](unsigned taken, unsigned wanted) { return (taken & wanted) == 0; });
    if (first == end) return std::nullopt;
    return Area<Row>{first, height, columns};
  }

  template <class Row>
  static bool take(const std::optional<Area<Row>>& area) {
    if (area) {
      std::for_each_n(area->first, area->height, [&](unsigned& taken) { taken |= area->columns; });
    }
    return area.has_value();
  }

  // Places an array of scalars in the fullest column that has room.
  bool place_scalars(std::int64_t height) {
    std::optional<Area<std::vector<unsigned>::iterator>> best;
    std::ptrdiff_t most_taken = -1;
    for (unsigned column = 1; column < 1U << grid_width; column <<= 1) {
      const auto area = find(taken_.begin(), taken_.end(), height, column);
      const auto count =
          std::ranges::count_if(taken_, [=](unsigned row) { return (row & column) != 0; });
      if (!area || count <= most_taken) continue;
      best = area;
      most_taken = count;
    }
    return take(best);
  }

  std::vector<unsigned> taken_;  // by row, a bit for each column
};

}  // namespace

std::optional<std::size_t> first_unpacked(std::span<const Type> varyings, int rows,
                                          std::size_t fields) {
  std::int64_t unshared_rows = 0;
  for (const Type type : varyings) unshared_rows += location_count(type);
  if (unshared_rows <= rows) return std::nullopt;

  const auto components = static_cast<std::size_t>(std::max(rows, 0)) * grid_width;
  if (varyings.size() > components) return components;

  Grid grid(rows);
  for (const std::size_t index : packing_order(varyings, fields)) {
    if (!grid.place(varyings[index])) return index;
  }
  return std::nullopt;
}

}  // namespace esslc::link
