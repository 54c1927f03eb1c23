#include "translator/check/types.h"

#include <limits>

#include "translator/check/names.h"

namespace esslc::check {
namespace {

constexpr std::size_t most_fields_searched = 16;

std::uint64_t field_key(StructId id, NameId name) {
  return std::uint64_t{index_of(id)} << 32 | index_of(name);
}

// The browser lets any struct have the fields of later versions' gl_PerVertex.
bool is_per_vertex_name(std::string_view name) {
  return name == "gl_Position" || name == "gl_PointSize" || name == "gl_ClipDistance" ||
         name == "gl_CullDistance";
}

// Sizes stop growing here, far above every limit, so that no product of two overflows.
std::uint32_t saturated(std::uint64_t size) {
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(size, std::numeric_limits<std::uint32_t>::max()));
}

std::uint64_t scalars_in(const ir::Module& module, Type type) {
  return std::uint64_t{module.scalar_count(type.element())} * std::max(type.length(), 1U);
}

// The vec4 registers that it takes, with no two values sharing one.
std::uint64_t registers_in(const Context& context, Type type) {
  const std::uint64_t each =
      type.holds_struct() && index_of(type.structure()) < context.struct_registers.size()
          ? context.struct_registers[index_of(type.structure())]
          : type.columns();
  return each * std::max(type.length(), 1U);
}

}  // namespace

bool require_integer(Context& context, std::string_view what, const Expr& value) {
  if (value.type == int_type || value.type == uint_type) return true;
  if (!value.type.is_error()) {
    context.report(rules::not_an_integer, value.location, what, context.spell(value.type));
  }
  return false;
}

TypeSpecifier array_of(Context& context, TypeSpecifier specifier, ExprId size, Location location) {
  if (specifier.is_array()) {
    context.report(rules::array_of_arrays, location);
    return {error_type, location};
  }
  if (size == ExprId::none) {
    context.require_essl300(location, "an array without a size");
    specifier.is_unsized = true;
    specifier.location = location;
    return specifier;
  }

  const Expr& length = context.module[size];
  if (!require_integer(context, "an array's size", length)) return {error_type, location};
  if (!length.is_constant) {
    context.report(rules::not_constant, length.location, "an array's size");
  } else if (length.type == int_type ? length.values[0].as_int() <= 0
                                     : length.values[0].bits == 0) {
    context.report(rules::array_size, length.location);
  } else if (!specifier.type.is_error()) {
    specifier.type = specifier.type.array_of(length.values[0].as_uint());
    return specifier;
  }
  return {error_type, location};
}

Type sized_type(Context& context, const TypeSpecifier& specifier) {
  if (!specifier.is_unsized) return specifier.type;
  context.report(rules::unsized_array, specifier.location);
  return error_type;
}

Precision resolve_precision(Context& context, Precision written, const TypeSpecifier& specifier) {
  const Type type = specifier.type;
  if (!type.takes_precision()) {
    if (written != Precision::none && !type.is_error()) {
      context.report(rules::precision_type, specifier.location, context.spell(type.element()),
                     "precision");
    }
    return Precision::none;
  }
  if (written != Precision::none) return written;

  Precision& fallback = context.scopes.default_precision(type.base());
  if (fallback == Precision::none) {
    const std::string_view scalar = keyword_of(Type::scalar(type.base()));
    // One report is enough: the same line mends every declaration.
    if (!context.missing_precisions.contains(type.base())) {
      context.report(rules::missing_precision, specifier.location, scalar)
          .help(fmt::format("add `precision highp {};` before the first declaration", scalar));
    }
    context.missing_precisions.insert(type.base());
  }
  return fallback;
}

void set_default_precision(Context& context, Precision precision, const TypeSpecifier& specifier) {
  const Type type = specifier.type;
  if (!specifier.is_unsized && (type == float_type || type == int_type || type.is_sampler())) {
    context.scopes.default_precision(type.base()) = precision;
  } else if (!type.is_error()) {
    context
        .report(rules::precision_type, specifier.location, context.spell(type), "default precision")
        .help("only `float`, `int` and the samplers have one");
  }
}

StructId define_struct(Context& context, Identifier name, std::span<const ir::Field> fields) {
  ir::Module& module = context.module;
  if (module.structs.id_limit() > max_structs) {
    context.diagnostics.abandon(rules::count_limit, name.location, max_structs,
                                "structs and blocks");
  }
  if (fields.size() > max_fields) {
    context.diagnostics.abandon(rules::count_limit, name.location, max_fields,
                                "fields in one struct");
  }
  const StructId id = module.structs.add({.name = name.name,
                                          .location = name.location,
                                          .fields = module.arena.copy(fields),
                                          .is_local = !context.is_global_scope()});
  ir::Struct& added = module[id];
  std::uint32_t registers = 0;
  for (std::uint32_t index = 0; index < fields.size(); ++index) {
    const ir::Field& field = fields[index];
    if (!is_per_vertex_name(context.text(field.name)))
      require_unreserved(context, {field.name, field.location});
    if (fields.size() > most_fields_searched)
      context.field_indices.emplace(field_key(id, field.name), index);
    if (const std::uint32_t first = *find_field(context, id, field.name); first != index) {
      context.report(rules::redefinition, field.location, context.text(field.name))
          .note(fields[first].location, "the earlier definition");
    }
    added.scalar_count = saturated(added.scalar_count + scalars_in(module, field.type));
    registers = saturated(registers + registers_in(context, field.type));
    added.has_sampler |= module.has_sampler(field.type);
    added.has_array |= module.has_array(field.type);
    if (field.type.holds_struct()) {
      added.nesting =
          std::max<std::uint8_t>(added.nesting, module[field.type.structure()].nesting + 1);
    }
  }
  context.struct_registers.resize(index_of(id));
  context.struct_registers.push_back(registers);

  if (added.nesting > max_struct_nesting) {
    context.diagnostics.abandon(rules::nesting_limit, name.location, "structs", max_struct_nesting);
  }
  if (context.is_webgl() && added.nesting == max_webgl_struct_nesting + 1) {
    context.report_webgl(rules::nesting_limit, name.location, "structs", max_webgl_struct_nesting);
  }
  return id;
}

std::optional<std::uint32_t> find_field(const Context& context, StructId id, NameId name) {
  const std::span<const ir::Field> fields = context.module[id].fields;
  if (fields.size() > most_fields_searched) {
    const auto found = context.field_indices.find(field_key(id, name));
    return found == context.field_indices.end() ? std::nullopt : std::optional(found->second);
  }
  const auto found = std::ranges::find(fields, name, &ir::Field::name);
  return found == fields.end() ? std::nullopt
                               : std::optional<std::uint32_t>(found - fields.begin());
}

void require_size(Context& context, const ir::Variable& variable) {
  const Location location = variable.location;
  if (variable.storage == Storage::uniform) {
    if (registers_in(context, variable.type) >= uniform_bytes / 16) {
      context.report(rules::size_limit, location, "a uniform cannot take", "2 GiB");
    }
    return;
  }
  const std::uint64_t bytes =
      std::uint64_t{saturated(scalars_in(context.module, variable.type))} * 4;
  if (context.is_webgl() && bytes >= webgl_variable_bytes) {
    context.report_webgl(rules::size_limit, location, "a variable cannot take", "64 KiB");
    return;
  }
  context.private_bytes_used += bytes;
  if (context.private_bytes_used >= private_bytes) {
    context.diagnostics.abandon(rules::size_limit, location, "the variables together cannot take",
                                "16 MiB");
  }
}

}  // namespace esslc::check
