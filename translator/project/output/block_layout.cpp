#include "translator/project/output/block_layout.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "translator/base/format.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

struct CScalar {
  std::string_view type;
  std::uint32_t size;
};

CScalar c_scalar_of(const DataType& type) {
  switch (type.scalar) {
    case ScalarType::float32: return {"float", 4};
    case ScalarType::float64: return {"double", 8};
    case ScalarType::int8: return {"int8_t", 1};
    case ScalarType::int16: return {"int16_t", 2};
    case ScalarType::int32: return {"int32_t", 4};
    case ScalarType::int64: return {"int64_t", 8};
    case ScalarType::uint8: return {"uint8_t", 1};
    case ScalarType::float16:
    case ScalarType::uint16: return {"uint16_t", 2};
    case ScalarType::boolean:
    case ScalarType::uint32: return {"uint32_t", 4};
    case ScalarType::uint64:
    case ScalarType::none: break;  // a buffer reference
  }
  return {"uint64_t", 8};
}

constexpr std::uint32_t rounded_up(std::uint32_t size, std::uint32_t step) {
  return (size + step - 1) / step * step;
}

struct ArrayLevel {
  std::uint32_t length = 1;
  std::uint32_t stride = 0;  // 0 until a second element shows it
};

// A member as the names in reflection show it. Offsets count from the start of the block.
struct NamedMember {
  std::string_view name;
  std::uint32_t offset = 0;
  std::vector<ArrayLevel> levels;
  const Uniform* value = nullptr;
  std::vector<NamedMember> members;
};

// Reflection lists depth first, so each part of `path` is either the last member or a new one. Only
// an array's first element is entered; the others give its length and its stride.
void enter(NamedMember& parent, std::string_view path, const Uniform& uniform) {
  const std::uint32_t offset = uniform.member->offset;
  std::string_view indices = take_until(path, '.');
  const std::string_view name = take_until(indices, '[');
  if (parent.members.empty() || parent.members.back().name != name) {
    parent.members.push_back({name, offset});
  }
  NamedMember& member = parent.members.back();
  for (std::size_t depth = 0; !indices.empty(); ++depth) {
    const std::string_view digits = take_until(indices, '[');
    std::uint32_t index = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (depth == member.levels.size()) member.levels.emplace_back();
    if (index == 0) continue;
    ArrayLevel& level = member.levels[depth];
    if (level.length == 1) level.stride = offset - member.offset;
    level.length = index + 1;
    return;
  }
  if (path.empty()) {
    member.value = &uniform;
  } else {
    enter(member, path, uniform);
  }
}

void lay_out_value(const Uniform& uniform, CLayout& layout) {
  const DataType& type = uniform.data_type;
  const BlockMember& place = *uniform.member;
  layout.element_size = c_scalar_of(type).size;
  const bool is_array = !layout.lengths.empty();
  if (is_array) layout.lengths.back() = uniform.size;
  std::uint32_t components = is_array ? place.array_stride / layout.element_size : type.rows;
  if (type.columns > 1) {
    layout.lengths.push_back(place.is_row_major ? type.rows : type.columns);
    components = place.matrix_stride / layout.element_size;
  }
  if (components > 1) layout.lengths.push_back(components);
}

std::uint32_t c_alignment_of(const CLayout& layout) {
  std::uint32_t alignment = layout.value ? layout.element_size : 1;
  for (const CLayout& member : layout.members) {
    alignment = std::max(alignment, c_alignment_of(member));
  }
  return alignment;
}

// `room` is the distance to whatever follows.
CLayout lay_out(NamedMember& named, std::uint32_t room) {
  CLayout layout{.name = named.name, .value = named.value};
  std::uint32_t stride = 0;
  for (const ArrayLevel& level : named.levels) {
    layout.lengths.push_back(level.length);
    if (level.stride != 0) room = stride = level.stride;
  }
  if (named.value) {
    lay_out_value(*named.value, layout);
    return layout;
  }
  std::vector<NamedMember>& members = named.members;
  std::ranges::sort(members, {}, &NamedMember::offset);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::uint32_t next = i + 1 < members.size() ? members[i + 1].offset : named.offset + room;
    layout.members.push_back(lay_out(members[i], next - members[i].offset));
    layout.members.back().offset = members[i].offset - named.offset;
  }
  // std140 pads a struct to 16 bytes. Tighter layouts may leave less room than that.
  const std::uint32_t end = layout.members.back().offset + layout.members.back().size();
  layout.element_size =
      stride != 0 ? stride
                  : rounded_up(std::clamp(room, end, rounded_up(end, 16)), c_alignment_of(layout));
  return layout;
}

// The scalar layout may put a member into the padding at the end of a struct, which C cannot.
bool has_overlap(const CLayout& layout) {
  std::uint32_t end = 0;
  for (const CLayout& member : layout.members) {
    if (member.offset < end || has_overlap(member)) return true;
    end = member.offset + member.size();
  }
  return end > layout.element_size;
}

// Members have the block's name before theirs if it has an instance name.
std::size_t shared_prefix_size(std::string_view block, const std::vector<const Uniform*>& members) {
  const std::string prefix = std::string(block) + '.';
  const auto has_prefix = [&](const Uniform* member) { return member->name.starts_with(prefix); };
  return std::ranges::all_of(members, has_prefix) ? prefix.size() : 0;
}

}  // namespace

std::uint32_t CLayout::size() const {
  std::uint32_t size = element_size;
  for (const std::uint32_t length : lengths) size *= length;
  return size;
}

std::string_view CLayout::scalar_type() const { return c_scalar_of(value->data_type).type; }

std::string CLayout::signature() const {
  std::string text = std::to_string(element_size);
  if (value) text.append(value->type).append(value->member->is_row_major ? "'" : "");
  for (const std::uint32_t length : lengths) text += fmt::format("[{}]", length);
  for (const CLayout& member : members) {
    text += fmt::format("{{{} {} {}}}", member.name, member.offset, member.signature());
  }
  return text;
}

std::vector<BlockLayout> block_layouts_of(const Reflection& reflection) {
  std::unordered_map<std::string_view, std::vector<const Uniform*>> members_by_block;
  for (const Uniform& uniform : reflection.uniforms) {
    if (uniform.member) members_by_block[uniform.member->block].push_back(&uniform);
  }
  std::vector<BlockLayout> layouts;
  for (const UniformBlock& block : reflection.blocks) {
    if (!reflection.pipeline && (block.layout == "shared" || block.layout == "packed")) continue;
    const std::vector<const Uniform*>& members = members_by_block[block.name];
    NamedMember named{.name = std::string_view(block.name).substr(0, block.name.find('['))};
    const std::size_t prefix_size = shared_prefix_size(named.name, members);
    for (const Uniform* member : members) {
      if (member->member->offset >= block.size) continue;  // it is in an array without a size
      enter(named, std::string_view(member->name).substr(prefix_size), *member);
    }
    if (named.members.empty()) continue;
    const bool is_padded = !block.is_storage && block.layout != "push_constant";
    CLayout layout = lay_out(named, is_padded ? block.padded_size : block.size);
    if (!has_overlap(layout)) layouts.push_back({std::move(layout), block.holds_loose_uniforms});
  }
  return layouts;
}

}  // namespace esslc::project
