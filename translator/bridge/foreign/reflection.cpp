#include "translator/bridge/foreign/reflection.h"

#include <algorithm>
#include <utility>

#include "translator/link/device_features.h"
#include "translator/link/duties.h"
#include "translator/link/reflection_builder.h"

namespace esslc::foreign {
namespace {

using link::Declarator;
using link::Description;
using link::Global;

// Takes the stand-in out of what the shader itself declares, and notes where it is.
void locate(DrawParameter& parameter, std::string_view stand_in, Description& description,
            bool is_pushed) {
  std::erase_if(description.globals, [&](const Global& global) {
    const bool is_it = global.kind == Global::Kind::attribute && global.name == stand_in;
    if (is_it) parameter.location = global.placement.location;
    return is_it;
  });
  for (const Global& block : description.globals) {
    if (block.layout != push_constant_layout) continue;
    std::vector<Declarator>& members = description.structs[*block.structure];
    const auto member = std::ranges::find(members, stand_in, &Declarator::name);
    if (member == members.end()) continue;
    if (is_pushed) parameter.offset = member->offset;
    if (!block.placement.bindings.empty()) parameter.slot = block.placement.bindings[0].slot;
    members.erase(member);
  }
}

void describe_draw_parameters(Description& description, const Program& program) {
  const Options& options = program.options;
  const Shader& first = program.stages.front().shader;
  const bool is_for_opengl = row_of(options.target).is_glsl() && program.api == Api::opengl;
  const std::optional<Dialect> dialect =
      dialect_of(first, is_for_opengl ? Semantics::opengl : Semantics::vulkan);
  for (const Reads& reads : program.reads) {
    const DrawParameterRow& row = *reads.parameter;
    const DrawSource source = source_of(row, draw_id_mode(options, program.api), dialect);
    locate(description.draw_parameters.emplace_back(draw_parameter_of(row, source, options)),
           row.stand_in(options), description, !is_for_opengl);
  }
  for (const Start& start : starts_read_by(first, options.target)) {
    locate(description.draw_parameters.emplace_back(DrawParameter{
               .builtin = std::string(start.counter), .name = std::string(start.name)}),
           start.name, description, true);
  }
  std::erase_if(description.globals,
                [](const Global& global) { return global.name == draw_block_name; });
}

void restore_names(Description& description, const Program& program) {
  const auto restore = [&program](Declarator& declarator) {
    if (!declarator.name.starts_with(renaming_prefix)) return;
    std::string name = declarator.name.substr(renaming_prefix.size());
    const auto has_renamed = [&name](const Rewrite& stage) { return stage.renamed.contains(name); };
    if (std::ranges::none_of(program.stages, has_renamed)) return;
    // Text keeps the names that only SPIR-V cannot have.
    if (!row_of(program.options.target).is_glsl() || may_clash(name, program.options)) {
      declarator.output_name = declarator.name;
    }
    declarator.name = std::move(name);
  };
  std::ranges::for_each(description.globals, restore);
  for (std::vector<Declarator>& members : description.structs) {
    std::ranges::for_each(members, restore);
  }
}

// SPIR-V keeps a bool in a buffer as a uint.
void restore_bools(Description& description, const Declarations& declarations) {
  // Each of the description's structs, and the source's struct or block that it was made of. The
  // block of loose uniforms has none.
  std::vector<std::pair<std::size_t, const Declaration*>> pending;
  for (const Global& global : description.globals) {
    if (global.kind != Global::Kind::block) continue;
    const Declaration* block = declarations.find_global(global.name);
    if (block != nullptr || global.name == loose_block_name) {
      pending.emplace_back(*global.structure, block);
    }
  }
  std::vector<bool> is_done(description.structs.size());
  while (!pending.empty()) {
    const auto [index, source] = pending.back();
    pending.pop_back();
    if (is_done[index]) continue;
    is_done[index] = true;
    for (Declarator& member : description.structs[index]) {
      const Declaration* declared = source == nullptr
                                        ? declarations.find_global(member.name)
                                        : declarations.find_member(*source, member.name);
      if (declared == nullptr ||
          (source == nullptr && !declarations.has_qualifier(*declared, "uniform"))) {
        continue;
      }
      const Spelling type = declarations.shader[declared->type];
      if (member.structure && declared->structure != nullptr) {
        pending.emplace_back(*member.structure, declared->structure);
      } else if (type == "bool" || type.starts_with("bvec")) {
        member.type = type;
      }
    }
  }
}

// In text, loose uniforms are in no block.
void scatter_loose_uniforms(Description& description) {
  std::vector<Global>& globals = description.globals;
  const auto block = std::ranges::find(globals, loose_block_name, &Global::name);
  if (block == globals.end()) return;
  std::vector<Global> uniforms;
  for (const Declarator& member : description.structs[*block->structure]) {
    uniforms.emplace_back(Global{member}).stages = block->stages;
  }
  globals.insert(globals.erase(block), uniforms.begin(), uniforms.end());
}

bool writes_point_size(const Shader& shader) {
  return std::ranges::any_of(shader.find_all("gl_PointSize"),
                             [&shader](std::size_t index) { return !shader.follows_type(index); });
}

}  // namespace

std::uint32_t push_constant_size(const Description& description) {
  std::uint32_t size = 0;
  for (const Global& block : description.globals) {
    if (block.layout == push_constant_layout) size = std::max(size, block.size);
  }
  return size;
}

std::uint32_t view_count(const Declarations& declarations) {
  const Shader& shader = declarations.shader;
  const std::size_t word = shader.find_in_layout("num_views");
  return declarations.plain_integer(word + 2, shader.end_of_expression(word)).value_or(0);
}

Reflection reflect(GlslangResult& compiled, const Program& program, Diagnostics& diagnostics) {
  const TargetRow& target = row_of(program.options.target);
  Description& description = compiled.description;
  description.api = program.api;
  description.view_count = view_count(program.stages.front().declarations);
  description.push_constant_size = push_constant_size(description);
  describe_draw_parameters(description, program);
  restore_names(description, program);
  for (const Rewrite& stage : program.stages) {
    restore_bools(description, stage.declarations);
    description.writes_point_size |= writes_point_size(stage.shader);
  }
  if (target.is_glsl()) scatter_loose_uniforms(description);

  Reflection reflection = link::build_reflection(description, program.options, diagnostics);
  for (Uniform& uniform : reflection.uniforms) {
    if (uniform.output_name == view_index_name) link::assign_duty(uniform);
  }
  if (reflection.pipeline && target.family == Family::spirv) {
    for (const std::vector<std::uint32_t>& module : compiled.modules) {
      link::add_device_features(*reflection.pipeline, module);
    }
  }
  return reflection;
}

}  // namespace esslc::foreign
