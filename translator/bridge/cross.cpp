#include "translator/bridge/cross.h"

#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>
#include <spirv_parser.hpp>

#include "translator/base/stack.h"
#include "translator/bridge/cross_bounds.h"
#include "translator/bridge/cross_compiler.h"
#include "translator/bridge/cross_forecast.h"
#include "translator/bridge/cross_names.h"
#include "translator/bridge/cross_repairs.h"
#include "translator/bridge/headroom.h"

namespace esslc {
namespace {

using spirv_cross::CompilerHLSL;
using spirv_cross::CompilerMSL;
using spirv_cross::ParsedIR;

ParsedIR parse(SpirvWords spirv) {
  spirv_cross::Parser parser(with_unique_struct_names_last(spirv));
  parser.get_parsed_ir().meta.reserve(spirv[spirv_id_bound_word]);
  parser.get_parsed_ir().load_type_width.reserve(spirv[spirv_id_bound_word]);
  parser.parse();
  return std::move(parser.get_parsed_ir());
}

class HlslCompiler : public SinglePassCompiler<CompilerHLSL> {
 public:
  using SinglePassCompiler::SinglePassCompiler;

  // SPIRV-Cross learns that it must declare `spvTextureSize` only by writing a query. So it is
  // given one before it starts; `compile` discards the text.
  void rehearse(const CrossForecast::SizeQuery& types) {
    spirv_cross::EmbeddedInstruction query;
    query.op = spv::OpImageQuerySizeLod;
    query.ops = {types.result, ir.increase_bound_by(1), stand_in(types.image),
                 stand_in(types.level)};
    query.length = static_cast<std::uint32_t>(query.ops.size());
    emit_instruction(query);
  }

 private:
  using CompilerGLSL::emit_instruction;  // the override in CompilerHLSL is private

  std::uint32_t stand_in(std::uint32_t type) {
    const std::uint32_t id = ir.increase_bound_by(1);
    set<spirv_cross::SPIRExpression>(id, "stand_in", type, /*immutable=*/true);
    return id;
  }
};

std::string to_hlsl(ParsedIR ir, const CrossForecast& forecast) {
  const CrossRepairs repairs = prepare_for(Target::hlsl, ir);
  HlslCompiler compiler(std::move(ir), forecast, repairs);
  if (repairs.interpolates_at_centroid) {
    // SPIRV-Cross misspells it.
    compiler.add_header_line("#define EvaluateAttributeAtCentroid EvaluateAttributeCentroid");
  }
  CompilerHLSL::Options hlsl;
  hlsl.shader_model = 50;
  hlsl.point_size_compat = true;
  hlsl.flatten_matrix_vertex_input_semantics = true;
  compiler.set_hlsl_options(hlsl);
  for (const CrossForecast::SizeQuery& query : forecast.size_queries) compiler.rehearse(query);
  return compiler.compile();
}

class MslCompiler : public SinglePassCompiler<CompilerMSL> {
 public:
  using SinglePassCompiler::SinglePassCompiler;

 private:
  // SPIRV-Cross forgets to strip a uniform's padding here. Only glslang's modules have any left.
  std::string to_func_call_arg(const spirv_cross::SPIRFunction::Parameter& parameter,
                               std::uint32_t id) override {
    return has_extended_decoration(id, spirv_cross::SPIRVCrossDecorationPhysicalTypeID)
               ? to_unpacked_expression(id)
               : CompilerMSL::to_func_call_arg(parameter, id);
  }
};

std::string to_msl(ParsedIR ir, const CrossForecast& forecast) {
  const CrossRepairs repairs = prepare_for(Target::msl, ir);
  MslCompiler compiler(std::move(ir), forecast, repairs);
  if (compiler.get_execution_model() == spv::ExecutionModelGeometry) {
    throw spirv_cross::CompilerError("Metal has no geometry shaders");
  }
  CompilerMSL::Options msl;
  msl.set_msl_version(2, 3);  // the first that has interpolateAtCentroid and its kin
  msl.enable_decoration_binding = true;
  // OpenGL lets a vec3 go to an RGBA attachment, as G-buffers often do. Metal does not.
  msl.pad_fragment_output_components = true;
  compiler.set_msl_options(msl);
  return compiler.compile();
}

// SPIRV-Cross takes a few kilobytes of stack for each level of its recursion.
CrossCompiled cross_compile_at_depth(SpirvWords spirv, Target target, std::uint32_t depth) {
  constexpr std::uint32_t most_on_callers_stack = 48;
  if (depth <= most_on_callers_stack) return cross_compile(spirv, target);
  // The C library keeps a stack of the usual size for the next thread, but not a larger one.
  constexpr std::uint32_t most_on_usual_stack = most_on_callers_stack * 12;
  constexpr std::size_t usual_stack = std::size_t{8} << 20U;
  constexpr std::size_t large_stack = std::size_t{64} << 20U;
  return on_stack_of(depth <= most_on_usual_stack ? usual_stack : large_stack,
                     [&] { return cross_compile(spirv, target); });
}

}  // namespace

CrossCompiled cross_compile(SpirvWords spirv, Target target) {
  try {
    if (target == Target::hlsl) {
      if (std::string excess = excess_of_fall_through(spirv); !excess.empty()) {
        return {.error = std::move(excess)};
      }
    }
    ParsedIR ir = parse(spirv);
    settle_names(ir, target);
    switch (target) {
      case Target::hlsl: return {.text = to_hlsl(std::move(ir), forecast(spirv, target))};
      case Target::msl: return {.text = to_msl(std::move(ir), forecast(spirv, target))};
      default: return {.error = "SPIRV-Cross does not write this language"};
    }
  } catch (const spirv_cross::CompilerError& refusal) {
    return {.error = refusal.what()};
  }
}

CrossCompiled cross_compile_own(SpirvWords spirv, Target target) {
  CrossEffort effort = measure_effort(spirv);
  if (!effort.excess.empty()) return {.error = std::move(effort.excess)};
  // For a module of the usual size, asking would take a tenth of the time and prove little.
  constexpr std::size_t usual_size = 1U << 14U;
  if (spirv.size() > usual_size) require_headroom(spirv.size() * cross_bytes_per_word);
  return cross_compile_at_depth(spirv, target, effort.depth);
}

}  // namespace esslc
