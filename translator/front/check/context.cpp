#include "translator/front/check/context.h"

#include <utility>

#include "translator/ir/fold.h"

namespace esslc::check {
namespace {

bool is_first_use(std::vector<FunctionId>& last_users, std::uint32_t id, FunctionId user) {
  if (id >= last_users.size()) last_users.resize(std::size_t{id} * 2 + 128);
  return std::exchange(last_users[id], user) != user;
}

std::string_view name_of_operation(Op op, Type type, std::uint32_t detail) {
  if (op == Op::builtin) return name_of(static_cast<Builtin>(detail));
  return op == Op::construct ? keyword_of(type) : ir::spelling_of(op);
}

}  // namespace

void Uses::clear() {
  globals.clear();
  callees.clear();
  features = {};
  has_side_effects = false;
}

void Context::start(const Preprocessed& preprocessed) {
  input = &preprocessed;
  version_ = only_version(module.version);
  rules_out_glsl110 = has_made_names = false;
  referral = Referral::never;
  needed_lengths.clear();
  inner_arrays.clear();
  builtin_structs = {};
  next_token = preprocessed.tokens.data();
  function = FunctionId::none;
  tree_depth = 1;
  uses.clear();
  global_uses.clear();
  loop_indices.clear();
  variables_with_locations.clear();
  unsized_uses.clear();
  loops_on_variables.clear();
  hazards.clear();
  redeclared = {};
  private_bytes_used = 0;
  prototyped.clear();
  if (!functions_with_bad_parameters.empty()) functions_with_bad_parameters.clear();
  missing_precisions = {};
  struct_registers.clear();
  has_run_time_constants = false;
  is_row_major_default = false;
  default_block_layout = is_webgl() ? ir::BlockLayout::std140 : ir::BlockLayout::shared;
  overloads.clear();
  field_indices.clear();
  last_user_by_global_.clear();
  next_overloads_.clear();
  last_caller_by_function_.clear();
  folded_scalars_ = 0;
  uses.globals.reserve(usual_list_size);
  uses.callees.reserve(usual_list_size);
  variables_with_locations.reserve(usual_list_size);
  scratch_types.reserve(usual_list_size);
  scopes.reserve(4 * usual_list_size);

  scopes.default_precision(Base::integer) = is_vertex() ? Precision::high : Precision::medium;
  if (is_vertex()) scopes.default_precision(Base::floating) = Precision::high;
  for (const Base base : {Base::sampler_2d, Base::sampler_cube, Base::sampler_external}) {
    scopes.default_precision(base) = Precision::low;
  }
  // EXT_shadow_samplers gives its type a default, which ESSL 3.00 does not.
  if (is_essl100()) scopes.default_precision(Base::sampler_2d_shadow) = Precision::low;
}

void Context::report_missing(Construct construct, Location location, std::string_view what) {
  if (!is_desktop()) {
    report(rules::needs_essl_300, location, what)
        .help("this shader is ESSL 1.00; `#version 300 es` on its first line makes it 3.00");
    return;
  }
  const int version = first_glsl_in(construct.versions);
  std::string help = fmt::format("write `#version {}`", version);
  if (construct.extension != Extension::none && is_available(construct.extension)) {
    help += fmt::format(", or add `#extension {} : require`", row_of(construct.extension).name);
  }
  report(rules::needs_later_glsl, location, what, number_of_version(version)).help(help);
}

void Context::leave_to_glslang(Location location, std::string_view what) {
  referral = std::max(referral, Referral::after_errors);
  report(rules::needs_glslang, location, what).help(std::string(glslang_help));
}

void Context::prefer_glslang(Location location, std::string_view qualifier) {
  referral = Referral::always;
  report(rules::layout_dropped, location, qualifier).help(std::string(glslang_help));
}

bool Context::is_available(Extension extension) const {
  return extension == Extension::none || offers(input->available, extension);
}

bool Context::is_enabled(Extension extension) const {
  return extension == Extension::none || input->core_extensions.contains(extension) ||
         offers(extensions_in_force().enabled, extension);
}

ExtensionState Context::extensions_in_force() const {
  // The token before the parser's position is the last that it has read.
  const auto read = static_cast<std::uint32_t>(next_token - input->tokens.data());
  const auto states = input->extension_states;
  const auto after = std::ranges::lower_bound(states, read, {}, &ExtensionState::first_token);
  return after == states.begin() ? ExtensionState{} : after[-1];
}

void Context::require(Extension extension, Location location, std::string_view what) {
  if (extension == Extension::none || input->core_extensions.contains(extension)) return;
  const ExtensionRow& row = row_of(extension);
  const ExtensionState state = extensions_in_force();
  if (offers(state.enabled, extension)) {
    if (offers(state.warned, extension)) report(rules::extension_used, location, what, row.name);
    return;
  }

  std::string help =
      fmt::format("add `#extension {} : require` before the first declaration", row.name);
  if (extension == Extension::compatibility) {
    help = fmt::format("write `#version {} compatibility`", module.version);
  } else if (is_desktop()) {
    const int core = first_glsl_in(row.core_in);
    if (core != 0) help += fmt::format(", or write `#version {}`", core);
  } else if (!row.is_in_webgl && is_webgl()) {
    help = "WebGL lacks this extension; `--profile gles` has it";
  } else if (module.profile == Profile::webgl2 && row.versions == Versions::essl100) {
    help = "WebGL 2 lacks this extension; use `#version 300 es`, or `--profile webgl1`";
  } else if (!is_available(extension)) {
    help += fmt::format(", and have the page enable {}", row.webgl_name);
  }
  report(rules::extension_disabled, location, what, row.name).help(help);
}

void Context::spend_folding(std::uint64_t scalars, Location location) {
  folded_scalars_ += scalars;
  if (folded_scalars_ > max_folded_scalars) {
    diagnostics.abandon(rules::count_limit, location, max_folded_scalars,
                        "components are computed in constant expressions");
  }
}

ExprId Context::fold(Op op, Type type, Precision precision, Location location,
                     std::span<const ExprId> operands, std::uint32_t detail) {
  const std::uint64_t count = module.wide_scalar_count(type);
  spend_folding(count + module.scalar_count(module[operands[0]].type), location);

  const std::span<ir::Scalar> values = module.arena.allocate<ir::Scalar>(count);
  ir::Folded folded = ir::Folded::defined;
  if (op == Op::construct) {
    folded = ir::fold_constructor(module, type, operands, values);
  } else if (op == Op::builtin) {
    folded = ir::fold_builtin(module, static_cast<Builtin>(detail), operands, values);
  } else {
    folded = ir::fold_operator(module, op, type, operands, values);
  }
  if (folded == ir::Folded::undefined) {
    report(rules::undefined_result, location, name_of_operation(op, type, detail));
  }
  return module.add_constant(type, precision, location, values.data());
}

void Context::note_side_effects(const Expr& node) {
  if (node.operand_count < 2) return;
  for (const ExprId operand : node.operands()) {
    if (module[operand].has_side_effects) uses.features.insert(ir::Feature::nested_side_effect);
  }
}

void Context::refuse_depth(Location location) {
  referral = std::max(referral, Referral::after_errors);  // glslang goes deeper
  diagnostics.abandon(rules::nesting_limit, location, "statements and expressions",
                      max_tree_depth - 1);
}

[[gnu::noinline]] void Context::note_use(VariableId global) {
  if (is_global_scope() || is_first_use(last_user_by_global_, index_of(global), function)) {
    uses.globals.push_back(global);
  }
}

void Context::note_call(FunctionId callee) {
  if (is_global_scope() || is_first_use(last_caller_by_function_, index_of(callee), function)) {
    uses.callees.push_back(callee);
  }
  uses.has_side_effects |= module[callee].has_side_effects;
}

}  // namespace esslc::check
