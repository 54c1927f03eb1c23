#include "translator/bridge/cross.h"

#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>
#include <spirv_parser.hpp>

#include <algorithm>

#include "translator/base/characters.h"
#include "translator/base/stack.h"
#include "translator/bridge/cross_bounds.h"
#include "translator/bridge/cross_forecast.h"
#include "translator/bridge/headroom.h"
#include "translator/target/native_words.h"

namespace esslc {
namespace {

using spirv_cross::CompilerHLSL;
using spirv_cross::CompilerMSL;
using spirv_cross::ParsedIR;

ParsedIR parse(SpirvWords spirv) {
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

// One of SPIRV-Cross's compilers, which is told beforehand what would make it start again.
template <class Base>
class SinglePassCompiler : public Base {
 public:
  SinglePassCompiler(ParsedIR parsed, const CrossForecast& forecast) : Base(std::move(parsed)) {
    this->forced_temporaries.insert(forecast.temporaries.begin(), forecast.temporaries.end());
    for (const auto& [function, index, is_read] : forecast.written_parameters) {
      auto& parameter = this->template get<spirv_cross::SPIRFunction>(function).arguments[index];
      parameter.write_count = 1;
      parameter.read_count = is_read ? 1 : 0;
    }
    if constexpr (std::is_same_v<Base, CompilerMSL>) {
      if (forecast.has_array_value) {
        this->spv_function_implementations.insert(Base::SPVFuncImplUnsafeArray);
      }
    }
  }

 private:
  // `rename_reserved` has already renamed them, in the way that reflection reports.
  void replace_illegal_names() override {}
};

// The columns of a matrix input `m` become the inputs `m_0`, `m_1` and so on, which may be taken.
void make_room_for_columns(CompilerHLSL& compiler) {
  const auto inputs = compiler.get_shader_resources().stage_inputs;
  for (const spirv_cross::Resource& matrix : inputs) {
    const auto is_like_a_column = [&matrix](const spirv_cross::Resource& other) {
      return other.name.size() == matrix.name.size() + 2 &&
             other.name.starts_with(matrix.name + '_');
    };
    if (compiler.get_type(matrix.type_id).columns > 1 &&
        std::ranges::any_of(inputs, is_like_a_column)) {
      compiler.set_name(matrix.id, "esslc_Columns_" + matrix.name);
    }
  }
}

bool yields_array_or_struct(const ParsedIR& ir, const spirv_cross::Instruction& instruction) {
  if (!has_result_type(static_cast<spv::Op>(instruction.op))) return false;
  const auto& type = ir.ids[ir.spirv[instruction.offset]].get<spirv_cross::SPIRType>();
  return !type.pointer && (!type.array.empty() || type.basetype == spirv_cross::SPIRType::Struct);
}

// HLSL makes an array or a struct only in a declaration, which SPIRV-Cross would write among the
// commas of a loop's step, or of a `do` loop's condition. This has it write those as statements.
void keep_declarations_out_of_loop_headers(ParsedIR& ir) {
  ir.for_each_typed_id<spirv_cross::SPIRBlock>(
      [&](std::uint32_t id, spirv_cross::SPIRBlock& block) {
        if ((ir.block_meta[id] & ParsedIR::BLOCK_META_CONTINUE_BIT) == 0) return;
        block.complex_continue = std::ranges::any_of(block.ops, [&](const auto& instruction) {
          return yields_array_or_struct(ir, instruction);
        });
      });
}

std::string to_hlsl(ParsedIR ir, const CrossForecast& forecast) {
  keep_declarations_out_of_loop_headers(ir);
  SinglePassCompiler<CompilerHLSL> compiler(std::move(ir), forecast);
  if (compiler.get_execution_model() == spv::ExecutionModelVertex) make_room_for_columns(compiler);
  CompilerHLSL::Options hlsl;
  hlsl.shader_model = 50;
  hlsl.point_size_compat = true;
  hlsl.flatten_matrix_vertex_input_semantics = true;
  compiler.set_hlsl_options(hlsl);
  return compiler.compile();
}

std::string to_msl(ParsedIR ir, const CrossForecast& forecast) {
  SinglePassCompiler<CompilerMSL> compiler(std::move(ir), forecast);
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

// SPIRV-Cross stores a struct's bools as shorts, for the sake of threadgroup memory, and does not
// always convert them: `Light{bool2(...)}` then fails to compile. This makes them bools again, in
// MSL that has no shorts of its own.
void restore_bools(std::string& msl) {
  constexpr std::string_view word = "short";
  const auto is_in_name = [&msl](std::size_t i) {
    return i < msl.size() && (is_name_character(msl[i]));
  };
  std::string restored;
  std::size_t copied = 0;
  for (std::size_t at = msl.find(word); at != std::string::npos; at = msl.find(word, at + 1)) {
    std::size_t end = at + word.size();
    if (msl[end] >= '2' && msl[end] <= '4') ++end;
    if (is_in_name(at - 1) || is_in_name(end)) continue;
    restored.append(msl, copied, at - copied).append("bool");
    copied = at + word.size();
  }
  msl.replace(0, copied, restored);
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
    ParsedIR ir = parse(spirv);
    rename_reserved(ir, target);
    switch (target) {
      case Target::hlsl: return {.text = to_hlsl(std::move(ir), forecast(spirv))};
      case Target::msl: return {.text = to_msl(std::move(ir), forecast(spirv))};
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
  CrossCompiled result = cross_compile_at_depth(spirv, target, effort.depth);
  if (target == Target::msl) restore_bools(result.text);
  return result;
}

}  // namespace esslc
