#include "translator/front/check/declarations.h"

namespace esslc::check {
namespace {

using enum Qualifier;

Storage storage_of(Context& context, const Qualifiers& qualifiers) {
  switch (qualifiers.storage) {
    case Keyword::none: return Storage::global;
    case Keyword::uniform: return Storage::uniform;
    case Keyword::varying: return context.is_vertex() ? Storage::output : Storage::input;
    case Keyword::attribute:
      if (!context.is_vertex()) {
        report_misplaced(context, qualifiers, storage, "a fragment shader's variable");
      }
      return Storage::input;
    case Keyword::inout:
      report_misplaced(context, qualifiers, storage, "a global variable");
      return Storage::global;
    default:
      context.require(constructs::global_in_and_out, qualifiers.words[index_of(storage)]->location,
                      "a global `in` or `out`");
      return qualifiers.storage == Keyword::in ? Storage::input : Storage::output;
  }
}

// Describes the type for a message if this kind of variable cannot have it, and is empty otherwise.
std::string_view interface_fault(const Context& context, Storage kind,
                                 const TypeSpecifier& specifier) {
  const Type type = specifier.type;
  const bool is_between_stages = is_varying(context, kind);
  if (type.base() == Base::boolean) return "a bool";
  if (type.holds_integer() && !context.has(constructs::integer_interface)) {
    return context.is_desktop() ? "an integer before GLSL 1.30" : "an integer in ESSL 1.00";
  }
  if (!is_between_stages && kind == Storage::input && specifier.is_array()) return "an array";
  if (!is_between_stages && kind == Storage::output && type.columns() > 1) return "a matrix";
  if (!type.holds_struct()) return {};

  if (!is_between_stages || !context.has(constructs::struct_varyings)) return "a struct";
  if (specifier.is_array()) return "an array of structs";
  for (const ir::Field& field : context.module[type.structure()].fields) {
    if (field.type.is_array()) return "a struct that holds an array";
    if (field.type.holds_struct()) return "a struct that holds a struct";
    if (field.type.base() == Base::boolean) return "a struct that holds a bool";
  }
  return {};
}

// For a global with a layout, which extensions allow in more places than ESSL does.
QualifierSet allowed_in_glsl(Context& context, const Qualifiers& qualifiers, Storage kind) {
  const auto location_of = [&](Qualifier word) {
    return qualifiers.words[index_of(word)]->location;
  };
  if (kind == Storage::global) return {storage, precision, constant};
  QualifierSet allowed{storage, precision, layout, location};
  if (can_be_invariant(context, kind)) allowed.insert(invariant);
  if (is_varying(context, kind)) {
    allowed.insert({interpolation, sampling, origin});
    if (qualifiers.has(location)) {
      context.require(Extension::separate_shader_objects, location_of(location),
                      "a varying's `location`");
      context.referral = Referral::always;
    }
  } else if (kind == Storage::uniform) {
    allowed.insert(binding);
    if (qualifiers.has(location)) {
      context.require(Extension::explicit_uniform_location, location_of(location),
                      "a uniform's `location`");
      context.prefer_glslang(location_of(location), "location");
    }
  } else if (qualifiers.has(location)) {
    if (kind == Storage::output) allowed.insert(Qualifier::index);
    if (!context.is_enabled(Extension::separate_shader_objects)) {
      context.require(constructs::locations, location_of(location), "`location`");
    }
  }
  return allowed;
}

// Whether desktop GLSL may allow an input or an output that `interface_fault` refuses.
bool may_suit_glsl(const Context& context, Storage kind, const TypeSpecifier& specifier) {
  if (!context.has(constructs::array_attributes)) return false;
  if (is_varying(context, kind)) return specifier.type.holds_struct();
  return kind == Storage::input && specifier.is_array() && specifier.type.holds_number();
}

bool has_integer(const ir::Module& module, Type type) {
  const auto is_integer = [](const ir::Field& field) { return field.type.holds_integer(); };
  return type.holds_struct() ? std::ranges::any_of(module[type.structure()].fields, is_integer)
                             : type.holds_integer();
}

}  // namespace

bool is_varying(const Context& context, Storage kind) {
  return kind == (context.is_vertex() ? Storage::output : Storage::input);
}

std::string_view describe(const Context& context, Storage kind) {
  if (is_varying(context, kind)) return "a varying";
  switch (kind) {
    case Storage::local: return "a local variable";
    case Storage::uniform: return "a uniform";
    case Storage::input: return "a vertex input";
    case Storage::output: return "a fragment output";
    default: return "a global variable";
  }
}

bool can_be_invariant(const Context& context, Storage kind) {
  return kind == Storage::output ||
         ((context.is_essl100() || context.is_desktop()) && is_varying(context, kind));
}

Storage global_storage(Context& context, const Qualifiers& qualifiers) {
  const Storage kind = storage_of(context, qualifiers);
  if (context.is_desktop() && qualifiers.has(layout)) {
    allow_only(context, qualifiers, allowed_in_glsl(context, qualifiers, kind),
               describe(context, kind));
    return kind;
  }
  // The browser ignores `num_views` on a variable.
  QualifierSet allowed{storage, precision, layout, view_count};
  if (kind == Storage::global) allowed.insert(constant);
  if (can_be_invariant(context, kind)) allowed.insert(invariant);
  if (is_varying(context, kind)) {
    allowed.insert({interpolation, sampling});
  } else if (kind == Storage::input) {
    allowed.insert(location);
  } else if (kind == Storage::output) {
    allowed.insert({location, Qualifier::index, depth});
    // On any other variable, a repeated `location` is legal, and the last value counts.
    if (qualifiers.repeats_location) {
      context.report(rules::layout_value, qualifiers.words[index_of(location)]->location,
                     "location", "only one value on a fragment output");
    }
  }
  allow_only(context, qualifiers, allowed, describe(context, kind));
  return kind;
}

void require_interface_type(Context& context, const DeclaredType& declared,
                            const TypeSpecifier& specifier) {
  const Storage kind = declared.storage;
  if (kind != Storage::input && kind != Storage::output) return;
  const std::string_view fault = interface_fault(context, kind, specifier);
  if (!fault.empty() && may_suit_glsl(context, kind, specifier)) {
    context.leave_to_glslang(specifier.location,
                             fmt::format("{} that is {}", describe(context, kind), fault));
  } else if (!fault.empty()) {
    context.report(rules::interface_type, specifier.location, describe(context, kind), fault);
  } else if (is_varying(context, kind) && !(context.is_desktop() && context.is_vertex()) &&
             has_integer(context.module, specifier.type) &&
             declared.qualifiers.interpolation != ir::Interpolation::flat) {
    context.report(rules::integer_not_flat, specifier.location);
  }
}

void set_layout_defaults(Context& context, const Qualifiers& qualifiers, Location end) {
  if (!qualifiers.has(layout) || !qualifiers.has(storage)) {
    context.report(rules::syntax_error, end, "a type", "`;`");
  } else if (qualifiers.storage == Keyword::uniform) {
    allow_only(context, qualifiers,
               {layout, storage, precision, view_count, matrix_order, block_layout},
               "the default layout");
    if (qualifiers.has(matrix_order)) context.is_row_major_default = qualifiers.is_row_major;
    if (qualifiers.has(block_layout)) context.default_block_layout = qualifiers.block_layout;
  } else if (qualifiers.storage == Keyword::in && qualifiers.has(view_count)) {
    allow_only(context, qualifiers, {layout, storage, precision, view_count},
               "the number of views");
    const int most = context.module.limits.max_views;
    if (qualifiers.view_count > most) {
      context.report(rules::count_limit, qualifiers.words[index_of(view_count)]->location, most,
                     "views");
    }
    int& views = context.module.view_count;
    if (views != 0 && qualifiers.view_count != 0 && views != qualifiers.view_count) {
      context.report(rules::conflicting_declaration,
                     qualifiers.words[index_of(view_count)]->location, "num_views",
                     fmt::format("the value {}", views));
    }
    views = qualifiers.view_count;
  } else {
    report_misplaced(context, qualifiers, storage, "a default layout");
  }
}

}  // namespace esslc::check
