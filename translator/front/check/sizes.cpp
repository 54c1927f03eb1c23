#include "translator/front/check/sizes.h"

#include <limits>

namespace esslc::check {
namespace {

// Sizes stop growing here, far above every limit, so that no product of two overflows.
std::uint32_t saturated(std::uint64_t size) {
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(size, std::numeric_limits<std::uint32_t>::max()));
}

// The vec4 registers that the type takes, with no two values sharing one.
std::uint64_t registers_in(const Context& context, Type type) {
  const std::uint64_t each =
      type.holds_struct() ? context.struct_registers[index_of(type.structure())] : type.columns();
  return each * type.element_count();
}

}  // namespace

void measure_struct(Context& context, StructId id) {
  ir::Struct& added = context.module[id];
  std::uint32_t registers = 0;
  for (const ir::Field& field : added.fields) {
    added.scalar_count =
        saturated(added.scalar_count + context.module.wide_scalar_count(field.type));
    registers = saturated(registers + registers_in(context, field.type));
  }
  context.struct_registers.resize(index_of(id));
  context.struct_registers.push_back(registers);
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
      std::uint64_t{saturated(context.module.wide_scalar_count(variable.type))} * 4;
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
