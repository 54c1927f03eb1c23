// C++ before 20 has no designators, so each row follows the order of <esslc/esslc_reflection.h>.
#include "translator/project/output/program_tables.h"

#include <cmath>
#include <optional>
#include <type_traits>
#include <vector>

#include "translator/project/base/text.h"
#include "translator/project/output/c_syntax.h"
#include "translator/project/output/json.h"
#include "translator/target/target.h"

namespace esslc::project {
namespace {

// Text that is C already.
struct CCode {
  std::string_view text;
};

// What an array of `type` holds. As a field it gives two: the pointer, and then the count.
template <typename Items>
struct Counted {
  std::string_view type;
  const Items& items;
};
template <typename Items>
Counted(std::string_view, const Items&) -> Counted<Items>;

// Appends initialisers to one text. What they point to goes straight into the header.
class TableWriter {
 public:
  explicit TableWriter(HeaderText& header) : header_(header) {}

  std::string write(const EmbeddedProgram& program) && {
    const Reflection& reflection = program.reflection;
    is_binary_ = row_of(program.target).is_binary();
    uniforms_ = table("esslc_uniform", reflection.uniforms);
    std::vector<std::string> samplers;
    for (std::size_t i = 0; i < reflection.uniforms.size(); ++i) {
      const Uniform& uniform = reflection.uniforms[i];
      if (uniform.data_type.kind == DataType::Kind::value || uniform.member) continue;
      samplers.push_back('&' + uniforms_ + '[' + std::to_string(i) + ']');
    }
    const std::vector<CCode> pointers = as_code(samplers);
    row(program.name, program.defines, program.target, Counted{"esslc_code", program.stages},
        Counted{"const esslc_uniform*", pointers}, reflection);
    return std::move(text_);
  }

 private:
  static std::vector<CCode> as_code(const std::vector<std::string>& texts) {
    std::vector<CCode> codes;
    codes.reserve(texts.size());
    for (const std::string& text : texts) codes.push_back({text});
    return codes;
  }

  template <typename First, typename... Rest>
  void row(const First& first, const Rest&... rest) {
    text_ += '{';
    add(first);
    ((text_ += ", ", add(rest)), ...);
    text_ += '}';
  }

  template <typename Items>
  std::string table(std::string_view type, const Items& items) {
    if (items.empty()) return "NULL";
    std::string outer = std::exchange(text_, {});
    for (const auto& item : items) {
      text_ += "  ";
      add(item);
      text_ += ",\n";
    }
    return header_.table(type, std::exchange(text_, std::move(outer)));
  }

  template <typename Item>
  std::string pointer(std::string_view type, const std::optional<Item>& item) {
    return item ? table(type, std::span(&*item, 1)) : "NULL";
  }

  template <typename Items>
  void add(const Counted<Items>& list) {
    const std::string name = table(list.type, list.items);
    text_.append(name).append(", ");
    add(list.items.size());
  }

  template <typename Number>
    requires std::is_integral_v<Number>
  void add(Number number) {
    text_ += std::to_string(number);
  }

  void add(bool flag) { text_ += flag ? "true" : "false"; }
  void add(CCode code) { text_ += code.text; }
  void add(std::string_view text) { append_string_literal(text_, text); }
  void add(const std::string& text) { append_string_literal(text_, text); }

  void add(std::optional<std::uint32_t> number) {
    text_ += number ? std::to_string(*number) : "ESSLC_NONE";
  }

  void add(double number) {
    if (std::isfinite(number)) {
      text_ += dump(number);
      return;
    }
    header_.append("#include <math.h>\n");
    text_ += std::isnan(number) ? "NAN" : number < 0 ? "-HUGE_VAL" : "HUGE_VAL";
  }

  void add_enumerator(std::string_view prefix, std::string_view name) {
    text_ += prefix;
    for (const char c : name) text_ += is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  }

  void add(Target target) { add_enumerator("ESSLC_TARGET_", name_of(target)); }
  void add(ScalarType type) { add_enumerator("ESSLC_SCALAR_", name_of(type)); }
  void add(TextureShape shape) { add_enumerator("ESSLC_SHAPE_", name_of(shape)); }
  void add(DataType::Kind kind) { add_enumerator("ESSLC_TYPE_", name_of(kind)); }
  void add(Duty duty) { add_enumerator("ESSLC_DUTY_", name_of(duty)); }
  void add(DescriptorKind kind) { add_enumerator("ESSLC_DESCRIPTOR_", name_of(kind)); }
  void add(DrawParameter::Source source) { add_enumerator("ESSLC_PARAMETER_", name_of(source)); }
  void add(PipelineState::FrontFace face) { add_enumerator("ESSLC_FRONT_FACE_", name_of(face)); }
  void add(LayoutEntry::Kind kind) { add_enumerator("ESSLC_ENTRY_", name_of(kind)); }

  // These two are not named as their enumerators are. C numbers the stages from 1.
  void add(Stage stage) { add_cast("esslc_stage", static_cast<int>(stage) + 1); }
  void add(DeviceFeature feature) { add_cast("esslc_device_feature", static_cast<int>(feature)); }

  void add_cast(std::string_view type, int number) {
    text_.append("ESSLC_CAST(").append(type).append(", " + std::to_string(number) + ')');
  }

  void add(const EmbeddedCode& code) {
    const CCode none{"NULL"};
    row(code.stage, is_binary_ ? none : CCode{code.array}, is_binary_ ? CCode{code.array} : none,
        code.size);
  }

  void add(StageUse use) {
    row(use.vertex, use.fragment,
        (use.others | (use.vertex ? 1U : 0U) | (use.fragment ? 2U : 0U)) << 1U);
  }

  void add(const DataType& type) {
    row(type.kind, type.scalar, type.columns, type.rows, type.shape, type.is_layered,
        type.is_shadow, type.is_multisampled);
  }

  void add(const ReflectedVariable& each) {
    row(each.name, each.output_name, each.type, each.precision, each.size, each.data_type);
  }

  void add(const Attribute& each) { row<ReflectedVariable>(each, each.location); }
  void add(const FragmentOutput& each) { row<ReflectedVariable>(each, each.location, each.index); }

  void add(const Varying& each) {
    row<ReflectedVariable>(each, each.location, each.component, each.interpolation,
                           each.is_invariant);
  }

  void add(const Binding& each) {
    row(each.set, each.binding, each.slot, each.count, each.sampler_binding);
  }

  void add(const BlockMember& each) {
    row(each.block, each.offset, each.array_stride, each.matrix_stride, each.is_row_major);
  }

  void add(const Uniform& each) {
    row<ReflectedVariable>(each, each.stages, CCode{pointer("esslc_block_member", each.member)},
                           CCode{pointer("esslc_binding", each.binding)}, each.duty,
                           Counted{"double", each.default_value}, each.duty_kind);
  }

  void add(const UniformBlock& each) {
    row(each.name, each.output_name, each.size, each.padded_size, each.layout, each.stages,
        CCode{pointer("esslc_binding", each.binding)}, each.holds_loose_uniforms, each.is_storage);
  }

  void add(const DrawParameter& each) {
    row(each.builtin, each.source, each.name, each.location, each.offset, each.slot, each.duty,
        each.duty_kind);
  }

  void add(const Descriptor& each) {
    row(each.name, each.kind, each.set, each.binding, each.count, each.stages, each.size,
        each.data_type);
  }

  void add(const LayoutEntry& each) {
    row(each.name, each.set, each.binding, each.stages, each.kind, each.type, each.view_dimension,
        each.min_binding_size, each.has_dynamic_offset);
  }

  void add(const RenamedName& each) { row(each.name, each.output_name); }
  void add(const DeviceLimit& each) { row(each.name, each.value); }
  void add(const VertexAttribute& each) { row(each.name, each.shader_location, each.format); }
  void add(const ColorTarget& each) { row(each.location, each.sample_type); }

  void add(const PipelineState& state) {
    row(state.entry_point, state.front_face, state.needs_last_provoking_vertex,
        state.push_constant_size, Counted{"const char*", state.device_features},
        Counted{"esslc_device_limit", state.device_limits},
        Counted{"esslc_layout_entry", state.layout_entries},
        Counted{"esslc_vertex_attribute", state.vertex_attributes},
        Counted{"esslc_color_target", state.color_targets},
        CCode{table("esslc_device_feature", state.features)});
  }

  void add(const Reflection& all) {
    row(Counted{"esslc_attribute", all.attributes}, CCode{uniforms_}, all.uniforms.size(),
        Counted{"esslc_uniform_block", all.blocks}, Counted{"esslc_varying", all.varyings},
        Counted{"esslc_fragment_output", all.outputs},
        Counted{"esslc_draw_parameter", all.draw_parameters},
        Counted{"esslc_renamed_name", all.renamed}, all.view_count,
        CCode{pointer("esslc_pipeline_state", all.pipeline)},
        Counted{"esslc_descriptor", all.descriptors});
  }

  HeaderText& header_;
  std::string text_;
  std::string uniforms_;  // the name of their table
  bool is_binary_ = false;
};

}  // namespace

std::string add_program_tables(HeaderText& header, const EmbeddedProgram& program) {
  return TableWriter(header).write(program);
}

}  // namespace esslc::project
