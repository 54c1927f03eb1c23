#include "translator/bridge/cross.h"

#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>
#include <spirv_parser.hpp>

#include <algorithm>
#include <cctype>

#include "translator/base/stack.h"
#include "translator/bridge/cross_bounds.h"
#include "translator/bridge/reserved.h"

namespace esslc {
namespace {

using spirv_cross::CompilerHLSL;
using spirv_cross::CompilerMSL;
using spirv_cross::ParsedIR;

ParsedIR parse(std::span<const std::uint32_t> spirv) {
  spirv_cross::Parser parser(spirv.data(), spirv.size());
  parser.parse();
  return std::move(parser.get_parsed_ir());
}

void rename_reserved(ParsedIR& ir, Target target) {
  for (auto& [id, meta] : ir.meta) {
    std::string& name = meta.decoration.alias;
    // glslang ends a function's name with its parameters: `lerp(f1;f1;f1;`.
    name.resize(std::min(name.find('('), name.size()));
    if (std::uint32_t{id} != ir.default_entry_point) rename_if_reserved(name, target);
    for (auto& member : meta.members) rename_if_reserved(member.alias, target);
  }
}

// The columns of a matrix input `m` become the inputs `m_0`, `m_1` and so on, which may be taken.
void make_room_for_columns(CompilerHLSL& compiler) {
  const auto inputs = compiler.get_shader_resources().stage_inputs;
  for (const spirv_cross::Resource& matrix : inputs) {
    const auto is_like_a_column = [&matrix](const spirv_cross::Resource& other) {
      return other.name.size() == matrix.name.size() + 2 &&
             other.name.starts_with(matrix.name + '_');
    };
    if (compiler.get_type(matrix.type_id).columns > 1 &&
        std::ranges::any_of(inputs, is_like_a_column))
      compiler.set_name(matrix.id, "esslc_Columns_" + matrix.name);
  }
}

std::string to_hlsl(ParsedIR ir) {
  CompilerHLSL compiler(std::move(ir));
  if (compiler.get_execution_model() == spv::ExecutionModelVertex) make_room_for_columns(compiler);
  CompilerHLSL::Options hlsl;
  hlsl.shader_model = 50;
  hlsl.point_size_compat = true;
  hlsl.flatten_matrix_vertex_input_semantics = true;
  compiler.set_hlsl_options(hlsl);
  return compiler.compile();
}

std::string to_msl(ParsedIR ir) {
  CompilerMSL compiler(std::move(ir));
  if (compiler.get_execution_model() == spv::ExecutionModelGeometry)
    throw spirv_cross::CompilerError("Metal has no geometry shaders");
  CompilerMSL::Options msl;
  msl.set_msl_version(2, 3);  // the first that has interpolateAtCentroid and its kin
  msl.enable_decoration_binding = true;
  compiler.set_msl_options(msl);
  return compiler.compile();
}

CrossCompiled convert(std::span<const std::uint32_t> spirv, Target target) {
  try {
    ParsedIR ir = parse(spirv);
    rename_reserved(ir, target);
    return {.text = target == Target::hlsl ? to_hlsl(std::move(ir)) : to_msl(std::move(ir))};
  } catch (const spirv_cross::CompilerError& refusal) {
    return {.error = refusal.what()};
  }
}

}  // namespace

CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, Target target) {
  // SPIRV-Cross recurses from each block to the next, at a few kilobytes of stack each.
  constexpr std::uint32_t most_blocks_on_own_stack = 48;
  CrossEffort effort = measure_effort(spirv);
  if (!effort.excess.empty()) return {.error = std::move(effort.excess)};
  if (effort.block_count <= most_blocks_on_own_stack) return convert(spirv, target);
  // The C library keeps a stack of the usual size for the next thread, but not a larger one.
  constexpr std::size_t usual_stack = std::size_t{8} << 20U;
  constexpr std::size_t large_stack = std::size_t{64} << 20U;
  constexpr std::uint32_t most_blocks_on_usual_stack = most_blocks_on_own_stack * 12;
  const bool fits = effort.block_count <= most_blocks_on_usual_stack;
  return on_stack_of(fits ? usual_stack : large_stack, [&] { return convert(spirv, target); });
}

void restore_bools(std::string& msl) {
  constexpr std::string_view word = "short";
  const auto is_in_name = [&msl](std::size_t i) {
    return i < msl.size() &&
           (std::isalnum(static_cast<unsigned char>(msl[i])) != 0 || msl[i] == '_');
  };
  for (std::size_t at = msl.find(word); at != std::string::npos; at = msl.find(word, at + 1)) {
    std::size_t end = at + word.size();
    if (msl[end] >= '2' && msl[end] <= '4') ++end;
    if (!is_in_name(at - 1) && !is_in_name(end)) msl.replace(at, word.size(), "bool");
  }
}

}  // namespace esslc
