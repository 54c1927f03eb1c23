#include "translator/project/output/block_structs.h"

#include <map>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/output/block_layout.h"
#include "translator/project/output/c_struct.h"

namespace esslc::project {
namespace {

// "vec3[4]", "row_major mat3"
std::string glsl_type_of(const Uniform& uniform) {
  return fmt::format("{}{}{}", uniform.member->is_row_major ? "row_major " : "", uniform.type,
                     uniform.name.ends_with(']') ? fmt::format("[{}]", uniform.size) : "");
}

// Declares the type of one element under a name that starts with `stem`, and gives the name. Equal
// structs are one type, so that a block which programs share can be filled once.
std::string add_struct(HeaderText& header, const CLayout& layout, const std::string& stem,
                       const std::string& meaning) {
  std::vector<std::string_view> names;
  names.reserve(layout.members.size());
  for (const CLayout& member : layout.members) names.push_back(member.name);
  CStruct c_struct(header, names);
  std::uint32_t end = 0;
  for (const CLayout& member : layout.members) {
    c_struct.pad(end, member.offset);
    end = member.offset + member.size();
    const std::string type =
        member.value ? std::string(member.scalar_type())
                     : add_struct(header, member, stem + '_' + as_identifier(member.name),
                                  fmt::format("{}.{}", meaning, member.name));
    c_struct.add(type, member.lengths, member.value ? glsl_type_of(*member.value) : "");
  }
  c_struct.pad(end, layout.element_size);

  const std::string& name = header.claim_numbered(stem, "_t", meaning);
  const std::string& first = header.first_with(c_struct.members(), name);
  if (first != name) {
    header.append(fmt::format("typedef {} {};\n", first, name));
    return first;
  }
  std::string checks;
  for (std::size_t i = 0; i < names.size(); ++i) {
    checks += fmt::format("ESSLC_STATIC_ASSERT(offsetof({}, {}) == {});\n", name, c_struct.name(i),
                          layout.members[i].offset);
  }
  checks += fmt::format("ESSLC_STATIC_ASSERT(sizeof({}) == {});\n", name, layout.element_size);
  c_struct.declare(name, checks);
  return name;
}

// The layouts that one block takes among a program's variants.
struct BlockForms {
  std::vector<CLayout> distinct;
  std::map<std::string, std::size_t> by_signature;
  VariantKeys::Choices of_variant;
};

}  // namespace

void add_block_structs(HeaderText& header, std::span<const Reflection> reflections,
                       const VariantKeys& keys) {
  std::map<std::string_view, BlockForms> blocks;  // the loose uniforms have no name
  for (std::size_t variant = 0; variant < reflections.size(); ++variant) {
    for (BlockLayout& block : block_layouts_of(reflections[variant])) {
      BlockForms& forms = blocks[block.holds_loose_uniforms ? "" : block.layout.name];
      const auto [form, is_new] =
          forms.by_signature.try_emplace(block.layout.signature(), forms.distinct.size());
      if (is_new) forms.distinct.push_back(std::move(block.layout));
      forms.of_variant.emplace(variant, form->second);
    }
  }
  for (const auto& [name, forms] : blocks) {
    const std::string stem =
        header.subject() + (name.empty() ? "_uniforms" : "_block_" + as_identifier(name));
    for (const auto& [label, form] : keys.label(forms.of_variant)) {
      const CLayout& layout = forms.distinct[form];
      add_struct(header, layout, stem + label, std::string(layout.name));
    }
  }
}

}  // namespace esslc::project
