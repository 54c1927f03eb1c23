#include <array>

#include "translator/front/check/advice.h"
#include "translator/front/check/appendix_a.h"
#include "translator/front/check/expressions.h"
#include "translator/front/check/names.h"
#include "translator/front/check/structs.h"
#include "translator/front/check/unsized_arrays.h"

namespace esslc::check {
namespace {

// The `detail` of a node that stands for a `length()` that the browser does not fold.
constexpr std::uint32_t unfolded_length_marker = 1;

const ir::Variable* variable_of(const ir::Module& module, const Expr& expr) {
  return expr.op == Op::variable ? &module[expr.variable()] : nullptr;
}

bool is_distance_array(const ir::Module& module, const Expr& expr) {
  const ir::Variable* variable = variable_of(module, expr);
  return variable != nullptr && (variable->builtin == BuiltinVariable::clip_distance ||
                                 variable->builtin == BuiltinVariable::cull_distance);
}

UnsizedUse* find_unsized_use(Context& context, ExprId reference) {
  const auto use =
      std::ranges::lower_bound(context.unsized_uses, reference, {}, &UnsizedUse::reference);
  return use != context.unsized_uses.end() && use->reference == reference ? &*use : nullptr;
}

// Returns `c` for `(a, b, c)`, and any other expression itself.
const Expr& last_in_sequence(const ir::Module& module, const Expr& expr) {
  const Expr* last = &expr;
  while (last->op == Op::sequence) last = &module[last->operand(1)];
  return *last;
}

// Describes the index for a message if `base` takes only constant indices, and is empty otherwise.
std::string_view needing_constant_index(const Context& context, const Expr& base) {
  const ir::Variable* variable =
      variable_of(context.module, last_in_sequence(context.module, base));
  if (context.is_essl100()) {
    const bool is_frag_data =
        variable != nullptr && variable->builtin == BuiltinVariable::frag_data;
    return is_frag_data && context.module.profile == Profile::webgl2 ? "an index of gl_FragData"
                                                                     : "";
  }
  if (base.type.holds_sampler() && !context.has(constructs::any_sampler_index)) {
    return "an index of an array of samplers";
  }
  if (context.is_desktop() && base.type.length() == unknown_length) {
    return "an index of an array without a size";
  }
  if (context.module.is_block(base.type)) return "an index of an array of blocks";
  if (variable != nullptr && variable->storage == Storage::output && !context.is_vertex() &&
      !context.is_desktop() && variable->builtin == BuiltinVariable::none) {
    return "an index of a fragment output";
  }
  return {};
}

// Checks a constant index into a built-in array whose length depends on an extension or on its
// uses. Returns false after an error.
bool note_builtin_index(Context& context, ExprId base, std::uint32_t position, Location location) {
  const ir::Variable* variable = variable_of(context.module, context.module[base]);
  if (variable == nullptr || variable->builtin == BuiltinVariable::none) return true;
  const std::uint32_t errors = context.diagnostics.error_count();
  if (variable->builtin == BuiltinVariable::frag_data && position > 0 && !context.is_desktop()) {
    context.require(Extension::draw_buffers, location, "gl_FragData with an index above 0");
  }
  if (variable->type.is_array()) {
    allow_unsized(context, base, std::min(position, variable->type.length() - 1) + 1);
  }
  return context.diagnostics.error_count() == errors;
}

ExprId constant_index(Context& context, ExprId base, ExprId position, Location location) {
  ir::Module& module = context.module;
  const Expr& whole = module[base];
  const Expr& number = module[position];
  const Type type = whole.type.indexed();
  const std::uint32_t i = number.values[0].as_uint();
  if (!note_builtin_index(context, base, i, location)) return context.error(location);
  const bool is_unsized = whole.type.length() == unknown_length && whole.op == Op::variable;
  if (is_unsized ? !grow_to_hold(context, whole.variable(), i) : i >= whole.type.index_limit()) {
    const std::int64_t shown =
        number.type == int_type ? number.values[0].as_int() : std::int64_t{i};
    context.report(rules::index_out_of_range, number.location, shown, context.spell(whole.type));
    return context.error(location);
  }
  if (whole.is_constant) {
    return context.part_of_constant(type, whole.precision, location,
                                    whole.values + std::size_t{i} * module.scalar_count(type));
  }
  if (whole.op == Op::swizzle) {
    // `v.zyx.xx[1]` is `v.z`, and so can be assigned to.
    unsigned component = i;
    for (; module[base].op == Op::swizzle; base = module[base].operand(0)) {
      component = module[base].swizzle_component(component);
    }
    return context.node(Op::swizzle, type, whole.precision, location, {&base, 1}, component);
  }
  return context.node(Op::index, type, whole.precision, location, std::array{base, position});
}

// Returns two bits for each letter. A valid swizzle has up to four letters, all from one set, and
// names no component past `rows`.
std::optional<std::uint32_t> parse_swizzle(std::string_view letters, unsigned rows) {
  // By letter: 4 times its set, counted from 1, plus its component.
  static constexpr auto codes = [] {
    std::array<std::uint8_t, 256> table{};
    std::uint8_t code = 4;
    for (const unsigned char letter : std::string_view("xyzwrgbastpq")) table[letter] = code++;
    return table;
  }();
  const auto code_at = [letters](std::size_t i) {
    return codes[static_cast<unsigned char>(letters[i])];
  };
  if (letters.size() > 4 || code_at(0) == 0) return std::nullopt;
  std::uint32_t components = 0;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (code_at(i) / 4 != code_at(0) / 4 || code_at(i) % 4U >= rows) return std::nullopt;
    components |= code_at(i) % 4U << 2 * i;
  }
  return components;
}

ExprId swizzle(Context& context, ExprId base, Type type, std::uint32_t components,
               Location location) {
  ir::Module& module = context.module;
  const Expr& whole = module[base];
  if (!whole.is_constant) {
    return context.node(Op::swizzle, type, whole.precision, location, {&base, 1}, components);
  }
  const std::span<ir::Scalar> values = module.arena.allocate<ir::Scalar>(type.rows());
  for (unsigned i = 0; i < type.rows(); ++i) values[i] = whole.values[components >> 2 * i & 3];
  return module.add_constant(type, whole.precision, location, values.data());
}

bool is_varying_block(const ir::Module& module, ExprId id) {
  return module.is_block(module[id].type) && module[id].op == Op::variable &&
         module[module[id].variable()].storage != Storage::uniform;
}

// Whether the struct is the result of a comma operator, or an element of one.
bool comes_from_sequence(const ir::Module& module, const Expr& structure) {
  return (structure.op == Op::index ? module[structure.operand(0)] : structure).op == Op::sequence;
}

ExprId member(Context& context, ExprId base, std::uint32_t index, Location location) {
  ir::Module& module = context.module;
  const Expr& whole = module[base];
  if (module.has_sampler(whole.type) && context.is_webgl() && comes_from_sequence(module, whole)) {
    context.report_webgl(rules::sampler_struct_after_comma, location, context.spell(whole.type));
  }
  const std::span<const ir::Field> fields = module[whole.type.structure()].fields;
  const ir::Field& chosen = fields[index];
  if (!whole.is_constant) {
    return context.node(Op::field, chosen.type, chosen.precision, location, {&base, 1}, index);
  }
  context.spend_folding(index, location);
  const ir::Scalar* values = whole.values;
  for (const ir::Field& before : fields.first(index)) values += module.scalar_count(before.type);
  return context.part_of_constant(chosen.type, chosen.precision, location, values);
}

[[gnu::cold]] void report_no_field(Context& context, Type type, Identifier name) {
  const std::string_view word = context.text(name.name);
  const Diagnostics::Report report =
      context.report(rules::no_such_field, name.location, context.spell(type), word);
  if (type.is_vector()) {
    const std::size_t rows = type.rows();
    const auto set = [rows](std::string_view letters) { return letters.substr(0, rows); };
    report.help(fmt::format("a swizzle is up to four letters from `{}`, `{}` or `{}`", set("xyzw"),
                            set("rgba"), set("stpq")));
  } else if (type.is_struct()) {
    std::vector<std::string_view> names;
    for (const ir::Field& known : context.module[type.structure()].fields) {
      names.push_back(context.text(known.name));
    }
    advise_spelling(report, word, names);
  }
}

bool repeats_a_component(const Expr& swizzle) {
  unsigned seen = 0;
  for (unsigned i = 0; i < swizzle.type.rows(); ++i) seen |= 1U << swizzle.swizzle_component(i);
  return static_cast<unsigned>(std::popcount(seen)) != swizzle.type.rows();
}

// Describes a read-only variable for a message, and is empty for a writable one.
std::string_view read_only_kind(const ir::Module& module, const ir::Variable& variable) {
  if (variable.is_const) return "the constant";
  if (variable.storage == Storage::uniform) return "the uniform";
  if (variable.storage == Storage::input) return "the input";
  return module.has_sampler(variable.type) ? "the sampler" : "";
}

ExprId any_index(Context& context, ExprId base, ExprId position, Location location) {
  const Expr& whole = context.module[base];
  const Expr& number = context.module[position];
  if (whole.type.is_error() || number.type.is_error()) return context.error(location);
  if (!whole.type.is_array() && whole.type.rows() == 1) {
    context.report(rules::not_indexable, location, context.spell(whole.type));
    return context.error(location);
  }
  if (!require_integer(context, "an index", number)) return context.error(location);
  if (number.is_constant) return constant_index(context, base, position, location);

  // The browser looks through a sequence for a negative index, though not for one that is too high.
  const Expr& last = last_in_sequence(context.module, number);
  if (last.is_constant && last.values[0].as_int() < 0) {
    context.report(rules::index_out_of_range, last.location, last.values[0].as_int(),
                   context.spell(whole.type));
  } else if (const std::string_view what = needing_constant_index(context, whole); !what.empty()) {
    context.report(rules::not_constant, number.location, what);
  } else if (context.has_appendix_a()) {
    require_simple_index(context, last_in_sequence(context.module, whole), position);
  }
  context.uses.features.insert(ir::Feature::dynamic_index);
  return context.node(Op::index, whole.type.indexed(), whole.precision, location,
                      std::array{base, position});
}

}  // namespace

ExprId index(Context& context, ExprId base, ExprId position, Location location) {
  const ExprId element = any_index(context, base, position, location);
  const Type type = context.module[element].type;
  const bool is_inner_array = type.is_struct() && context.module[type.structure()].is_inner_array;
  return is_inner_array ? member(context, element, 0, location) : element;
}

ExprId field(Context& context, ExprId base, Identifier name) {
  const Type type = context.module[base].type;
  if (type.is_scalar() && context.is_enabled(Extension::language_420pack)) {
    const std::string_view letters = context.text(name.name);
    if (parse_swizzle(letters, 1)) {
      if (letters.size() == 1) return base;
      return context.fold_or_node(Op::construct, Type::vector(type.base(), letters.size()),
                                  context.module[base].precision, name.location, {&base, 1});
    }
  } else if (type.is_vector()) {
    const std::string_view letters = context.text(name.name);
    if (const auto components = parse_swizzle(letters, type.rows())) {
      return swizzle(context, base, Type::vector(type.base(), letters.size()), *components,
                     name.location);
    }
  } else if (type.is_struct()) {
    if (const auto index = find_field(context, type.structure(), name.name)) {
      if (is_varying_block(context.module, base)) {
        const VariableId block = context.module[base].variable();
        return use_variable(context, VariableId{index_of(block) + 1 + *index}, name.location);
      }
      return member(context, base, *index, name.location);
    }
  }
  if (!type.is_error()) report_no_field(context, type, name);
  return context.error(name.location);
}

ExprId method_call(Context& context, ExprId base, Identifier name) {
  const Expr& array = context.module[base];
  if (array.type.is_error()) return base;
  const bool has_length =
      array.type.is_array()
          ? !context.is_desktop() || array.type.length() != unknown_length
          : array.type.rows() > 1 && context.is_enabled(Extension::language_420pack);
  if (!has_length || context.text(name.name) != "length") {
    context.report(rules::no_such_method, name.location, context.spell(array.type),
                   context.text(name.name));
    return context.error(name.location);
  }
  context.require(constructs::array_values, name.location, "`length()`");
  const ExprId length =
      context.module.add_scalar(int_type, ir::Scalar::of(array.type.index_limit()), name.location);
  if (is_distance_array(context.module, array)) {
    if (UnsizedUse* use = find_unsized_use(context, base)) use->length = length;
    return context.node(Op::construct, int_type, Precision::none, name.location, {&length, 1},
                        unfolded_length_marker);
  }
  if (context.is_desktop() ? !array.has_side_effects
                           : !browser_sees_side_effects(context.module, base)) {
    return length;
  }
  return context.node(Op::sequence, int_type, Precision::none, name.location,
                      std::array{base, length}, unfolded_length_marker);
}

void allow_unsized(Context& context, ExprId array, std::uint32_t length) {
  if (UnsizedUse* use = find_unsized_use(context, array)) use->length_needed = length;
}

bool is_unfolded_length(const Expr& expr) {
  return (expr.op == Op::sequence || expr.op == Op::construct) &&
         expr.detail == unfolded_length_marker;
}

void require_assignable(Context& context, ExprId target) {
  ir::Module& module = context.module;
  const Expr* expr = &module[target];
  if (expr->type.is_error()) return;
  for (; ir::is_access(expr->op); expr = &module[expr->operand(0)]) {
    if (expr->op == Op::swizzle && repeats_a_component(*expr)) {
      context.report(rules::not_assignable, expr->location, "a swizzle that repeats a component");
    }
  }
  if (expr->op != Op::variable) {
    context.report(rules::not_assignable, expr->location,
                   expr->is_constant ? "a constant" : "the result of an expression");
    return;
  }

  ir::Variable& variable = module[expr->variable()];
  variable.is_written = true;
  context.uses.has_side_effects |= variable.storage > Storage::parameter_in;
  if (const std::string_view kind = read_only_kind(module, variable); !kind.empty()) {
    const NameId name =
        variable.name != NameId::none ? variable.name : module[variable.type.structure()].name;
    context.report(rules::not_assignable, expr->location,
                   fmt::format("{} `{}`", kind, context.text(name)));
  } else if (is_loop_index(context, expr->variable())) {
    context.report_webgl(rules::loop_index_written, expr->location, context.text(variable.name));
  }
}

}  // namespace esslc::check
