#include <algorithm>

#include "translator/emit/wgsl/printer.h"
#include "translator/ir/look_up.h"

namespace esslc::wgsl {

using namespace ir;

namespace {

constexpr unsigned most_parameters = 255;

}  // namespace

void Printer::function(const Function& declared) {
  text_.put("fn ");
  name(declared.name);
  text_.put('(');
  unsigned count = 0;
  for (const VariableId id : declared.parameters) {
    if (count != 0) text_.comma();
    parameter(module_[id]);
    count += module_[id].type.holds_sampler() && needs_sampler(module_[id].type) ? 2 : 1;
  }
  if (count > most_parameters) {
    pass_limit(declared.location, most_parameters,
               "parameters in a function, with two for each sampler");
  }
  text_.put(')');
  if (!declared.return_type.is_void()) {
    text_.infix("->");
    type_name(declared.return_type);
  }
  braces(declared.body);
  text_.lines("\n\n");
}

void Printer::parameter(const Variable& declared) {
  name(declared.name);
  colon();
  if (is_pointer(declared)) text_.lines("ptr<function, ");
  type_name(declared.type);
  if (is_pointer(declared)) text_.put('>');
  if (!declared.type.holds_sampler() || !needs_sampler(declared.type)) return;
  text_.comma();
  name(sampler_for(declared.name));
  colon();
  sampler_type(declared.type);
}

// An initialiser gives the type too: each literal is spelled so that it has just the right one.
void Printer::variable(const Variable& declared) {
  const bool has_value = declared.initialiser != ExprId::none;
  if (declared.is_const) {
    text_.put("const ");
  } else if (declared.is_global()) {
    text_.put("var<private> ");
  } else {
    text_.put(has_value && !declared.is_written ? "let " : "var ");
  }
  name(declared.name);
  // WGSL zeroes a variable on each turn of a loop, but Chromium does so only on the first.
  if (!has_value && !is_in_loop_) {
    colon();
    return type_name(declared.type);
  }
  text_.infix("=");
  if (has_value) return expression(declared.initialiser);
  if (declared.type.is_scalar()) return scalar(declared.type.base(), {});
  type_name(declared.type);
  text_.put("()");
}

void Printer::used_globals() {
  const auto is_used = [&](Declaration line) {
    return line.kind == Declaration::Kind::variable && spellings_[line.id].is_used &&
           module_[line.variable()].storage == Storage::global;
  };
  // An initialiser is a literal, or names an earlier constant.
  for (std::size_t i = module_.declarations.size(); i-- > 0;) {
    const Declaration line = module_.declarations[i];
    if (!is_used(line) || module_[line.variable()].initialiser == ExprId::none) continue;
    const Expr& value = module_[module_[line.variable()].initialiser];
    if (value.op == Op::variable) spellings_[index_of(value.variable())].is_used = true;
  }

  const std::size_t start = text_.size();
  for (const Declaration line : module_.declarations) {
    if (!is_used(line)) continue;
    variable(module_[line.variable()]);
    text_.lines(";\n");
  }
  for (const NamedConstant& named : named_constants_) {
    text_.put("const ");
    name(named.name);
    text_.infix("=");
    literal(named.type, named.values);
    text_.lines(";\n");
  }
  if (text_.size() != start) text_.end_line();
}

void Printer::used_structs() {
  for (const StructId id : module_.structs.ids()) {
    const StructUse use = struct_uses_[index_of(id)];
    if (use == StructUse::none) continue;
    const Struct& structure = module_[id];
    open_struct(structure.name);
    for (const Field& field : structure.fields) {
      text_.indent(indentation_);
      // On the first member, the attribute rounds the struct's own size up.
      const bool pads_struct = &field == structure.fields.begin() && !structure.is_block &&
                               needs_alignment(Type::of(id));
      if (use == StructUse::in_buffer && (pads_struct || needs_alignment(field.type))) {
        attribute("@align(", 16);
      }
      struct_member(field.name, field.type);
    }
    close_declaration();
  }
}

// Whether it is a struct that std140 aligns to 16 bytes, and that none of its own members does.
// Each use of it says so again, as naga does not carry a member's `@align` over to its struct.
bool Printer::needs_alignment(Type type) const {
  return type.holds_struct() &&
         std::ranges::none_of(module_[type.structure()].fields,
                              [](const Field& field) { return field.type.rows() > 2; });
}

void Printer::use_struct(Type type, StructUse use) {
  if (!type.holds_struct() || struct_uses_[index_of(type.structure())] >= use) return;
  struct_uses_[index_of(type.structure())] = use;
  for (const Field& field : module_[type.structure()].fields) use_struct(field.type, use);
}

void Printer::type_name(Type type) {
  static constexpr std::string_view vectors[][4] = {
      {"bool", "vec2<bool>", "vec3<bool>", "vec4<bool>"},
      {"i32", "vec2i", "vec3i", "vec4i"},
      {"u32", "vec2u", "vec3u", "vec4u"},
      {"f32", "vec2f", "vec3f", "vec4f"},
  };
  static constexpr std::string_view shapes[] = {"2d", "3d", "cube", "2d_array"};
  if (type.is_array()) {
    text_.put("array<");
    type_name(type.element());
    text_.comma();
    text_.number(type.length());
    text_.put('>');
  } else if (type.is_matrix()) {
    char word[] = "mat0x0f";
    word[3] = static_cast<char>('0' + type.columns());
    word[5] = static_cast<char>('0' + type.rows());
    text_.put(std::string_view(word, sizeof word - 1));
  } else if (type.holds_basic()) {
    text_.put(vectors[index_of(type.base()) - index_of(Base::boolean)][type.rows() - 1]);
  } else if (type.holds_struct()) {
    use_struct(type, StructUse::in_code);
    name(module_[type.structure()].name);
  } else {
    const SamplerTraits traits = sampler_traits(type.base());
    text_.put(traits.is_shadow ? "texture_depth_" : "texture_");
    text_.put(shapes[index_of(view_shape_of(traits))]);
    if (traits.is_shadow) return;
    text_.put('<');
    type_name(Type::scalar(traits.texel));
    text_.put('>');
  }
}

void Printer::sampler_type(Type texture) {
  text_.put(sampler_traits(texture.base()).is_shadow ? "sampler_comparison" : "sampler");
}

void Printer::open_struct(NameId id) {
  text_.put("struct ");
  name(id);
  open_braces();
}

void Printer::struct_member(NameId id, Type type) {
  member_name(id);
  colon();
  type_name(type);
  text_.put(',');
  text_.end_line();
}

void Printer::close_declaration() {
  close_braces();
  text_.lines("\n\n");
}

// `start` has the opening bracket.
void Printer::attribute(std::string_view start, std::uint32_t number) {
  text_.put(start);
  text_.number(number);
  text_.put(')');
  text_.space();
}

void Printer::colon() {
  text_.put(':');
  text_.space();
}

}  // namespace esslc::wgsl
