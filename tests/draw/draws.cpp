#include "tests/draw/draws.h"

#include <cstring>
#include <random>

namespace esslc::test {
namespace {

// The same numbers from every standard library, which its distributions do not promise.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  int between(int least, int most) {
    return least + static_cast<int>(engine_() % (most - least + 1));
  }

 private:
  std::mt19937 engine_;
};

// A list that starts at an offset, amid values that the library would refuse.
template <typename Item>
class PaddedList {
 public:
  PaddedList(const std::vector<Item>& items, std::size_t offset)
      : items_(offset, static_cast<Item>(-1)), offset_(offset) {
    items_.insert(items_.end(), items.begin(), items.end());
    if (offset != 0) items_.push_back(static_cast<Item>(-1));
  }
  template <typename CList>
  operator draw::List<Item, CList>() const {
    return {items_, offset_};
  }

 private:
  std::vector<Item> items_;
  std::size_t offset_;
};

template <typename Index>
std::vector<std::uint8_t> bytes_as() {
  const std::vector<std::uint32_t> wide = indices();
  const std::vector<Index> narrow(wide.begin(), wide.end());
  std::vector<std::uint8_t> bytes(narrow.size() * sizeof(Index));
  std::memcpy(bytes.data(), narrow.data(), bytes.size());
  return bytes;
}

}  // namespace

int index_size(GLenum type) {
  return type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4;
}

std::vector<float> positions() {
  Dice dice(1);
  std::vector<float> result;
  for (int i = 0; i < vertex_count; ++i) {
    result.push_back(static_cast<float>(dice.between(1, 8)) + 0.0625F);
    result.push_back(static_cast<float>(dice.between(1, 8)));
  }
  return result;
}

std::vector<float> instance_data() {
  Dice dice(2);
  std::vector<float> result(vertex_count * 3);
  for (float& value : result) value = static_cast<float>(dice.between(0, 7));
  return result;
}

std::vector<std::uint32_t> indices() {
  Dice dice(3);
  std::vector<std::uint32_t> result(index_count);
  for (std::uint32_t& index : result) index = dice.between(8, 254);
  for (int i = index_count / 2 + 4; i < index_count; i += dice.between(4, 7)) result[i] = restart;
  return result;
}

std::vector<std::uint8_t> index_bytes(GLenum type) {
  if (type == GL_UNSIGNED_BYTE) return bytes_as<std::uint8_t>();
  return type == GL_UNSIGNED_SHORT ? bytes_as<std::uint16_t>() : bytes_as<std::uint32_t>();
}

std::string describe(const Recipe& recipe) {
  std::string text = "call " + std::to_string(static_cast<int>(recipe.call)) + ", mode " +
                     std::to_string(recipe.mode) + ", index size " +
                     std::to_string(index_size(recipe.type)) + ", divisor " +
                     std::to_string(recipe.divisor) + ", seed " + std::to_string(recipe.seed);
  if (recipe.with_restarts) text += ", restarts";
  for (const int draw : recipe.empty_draws) text += ", empty " + std::to_string(draw);
  return text;
}

Draws::Draws(const Recipe& from) : recipe(from) {
  const Call call = recipe.call;
  if (is_single(call)) {
    recipe.size = 1;
    recipe.empty_draws.clear();
  }
  Dice dice(recipe.seed);
  const int half = index_count / 2;
  for (int i = 0; i < recipe.size; ++i) {
    const int count = is_single(call) ? 30 : dice.between(6, 12);
    const int first = dice.between(0, half - count) + (recipe.with_restarts ? half : 0);
    starts.push_back(is_indexed(call) ? first * index_size(recipe.type) : first);
    counts.push_back(count);
    instance_counts.push_back(is_instanced(call) ? dice.between(1, 5) : 1);
    base_vertices.push_back(call == Call::elements_based ? dice.between(-8, 8) : 0);
    base_instances.push_back(is_based(call) ? dice.between(0, 9) : 0);
  }
  for (const int i : recipe.empty_draws) {
    (is_instanced(call) && dice.between(0, 1) ? instance_counts : counts)[i] = 0;
  }
}

draw::Result Draws::issue(draw::Context& context) const {
  const GLenum mode = recipe.mode;
  const GLenum type = recipe.type;
  const int size = recipe.size;
  const PaddedList from(starts, recipe.list_offset);
  const PaddedList count(counts, recipe.list_offset * 2);
  const PaddedList instances(instance_counts, recipe.list_offset * 3);
  const PaddedList vertex_bases(base_vertices, recipe.list_offset * 4);
  const PaddedList instance_bases(base_instances, recipe.list_offset * 5);
  switch (recipe.call) {
    case Call::arrays: return context.multi_draw_arrays(mode, from, count, size);
    case Call::elements: return context.multi_draw_elements(mode, count, type, from, size);
    case Call::arrays_instanced:
      return context.multi_draw_arrays_instanced(mode, from, count, instances, size);
    case Call::elements_instanced:
      return context.multi_draw_elements_instanced(mode, count, type, from, instances, size);
    case Call::arrays_based:
      return context.multi_draw_arrays_instanced_base_instance(mode, from, count, instances,
                                                               instance_bases, size);
    case Call::elements_based:
      return context.multi_draw_elements_instanced_base_vertex_base_instance(
          mode, count, type, from, instances, vertex_bases, instance_bases, size);
    case Call::one_arrays_instanced:
      return context.draw_arrays_instanced(mode, starts[0], counts[0], instance_counts[0]);
    case Call::one_elements_instanced: break;
  }
  return context.draw_elements_instanced(mode, counts[0], type, starts[0], instance_counts[0]);
}

}  // namespace esslc::test
