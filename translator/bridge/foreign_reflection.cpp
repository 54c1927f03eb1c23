#include "translator/bridge/foreign_reflection.h"

#include <fmt/format.h>

#include <functional>
#include <map>

#include "translator/link/budget.h"

namespace esslc::foreign {
namespace {

using spirv_cross::SPIRType;
using Kind = Resource::Kind;

struct ScalarName {
  SPIRType::BaseType type;
  std::string_view keyword;
  std::string_view prefix;
};

const ScalarName& scalar_name(SPIRType::BaseType type) {
  static constexpr ScalarName names[] = {
      {SPIRType::Float, "float", ""},      {SPIRType::Int, "int", "i"},
      {SPIRType::UInt, "uint", "u"},       {SPIRType::Boolean, "bool", "b"},
      {SPIRType::Double, "double", "d"},   {SPIRType::Half, "float16_t", "f16"},
      {SPIRType::SByte, "int8_t", "i8"},   {SPIRType::UByte, "uint8_t", "u8"},
      {SPIRType::Short, "int16_t", "i16"}, {SPIRType::UShort, "uint16_t", "u16"},
      {SPIRType::Int64, "int64_t", "i64"}, {SPIRType::UInt64, "uint64_t", "u64"},
  };
  static constexpr ScalarName other = {SPIRType::Unknown, "opaque", ""};
  const auto* found = std::ranges::find(names, type, &ScalarName::type);
  return found == std::end(names) ? other : *found;
}

std::string image_name(const spirv_cross::Compiler& compiler, const SPIRType& type) {
  static constexpr std::string_view shapes[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
  const SPIRType::ImageType& image = type.image;
  const std::string_view prefix = scalar_name(compiler.get_type(image.type).basetype).prefix;
  const std::string_view samples = image.ms ? "MS" : "";
  if (image.dim > spv::DimBuffer) return fmt::format("{}subpassInput{}", prefix, samples);
  const std::string_view unsampled = image.sampled == 2 ? "image" : "texture";
  return fmt::format(
      "{}{}{}{}{}{}", prefix, type.basetype == SPIRType::SampledImage ? "sampler" : unsampled,
      shapes[image.dim], samples, image.arrayed ? "Array" : "", image.depth ? "Shadow" : "");
}

bool is_reference(const SPIRType& type) {
  return type.pointer && type.storage == spv::StorageClassPhysicalStorageBuffer;
}

std::string type_name(const spirv_cross::Compiler& compiler, const SPIRType& type) {
  if (is_reference(type)) return compiler.get_name(type.self);
  if (type.basetype == SPIRType::Image || type.basetype == SPIRType::SampledImage) {
    return image_name(compiler, type);
  }
  if (type.basetype == SPIRType::Sampler) return "sampler";
  if (type.basetype == SPIRType::AccelerationStructure) return "accelerationStructureEXT";
  const ScalarName& scalar = scalar_name(type.basetype);
  if (type.vecsize == 1) return std::string(scalar.keyword);
  if (type.columns == 1) return fmt::format("{}vec{}", scalar.prefix, type.vecsize);
  if (type.columns == type.vecsize) return fmt::format("{}mat{}", scalar.prefix, type.columns);
  return fmt::format("{}mat{}x{}", scalar.prefix, type.columns, type.vecsize);
}

// Spreads a variable out into the parts that OpenGL lists.
struct Walk {
  const SpirvModule& module;
  link::ReflectionBudget& budget;
  std::function<void(ReflectedVariable, const BlockMember&)> add;

  void value(const std::string& name, spirv_cross::TypeID id, BlockMember place) const {
    const SPIRType& type = module.compiler.get_type(id);
    const bool has_fields = type.basetype == SPIRType::Struct && !is_reference(type);
    if (type.array.empty()) {
      return has_fields ? fields(name + '.', type, place) : leaf(name, type, 1, place);
    }
    const std::uint32_t length = module.length_of(type, type.array.size() - 1);
    const std::uint32_t stride = module.compiler.get_decoration(id, spv::DecorationArrayStride);
    if (!has_fields && type.array.size() == 1) {
      place.array_stride = stride;
      return leaf(name + "[0]", type, length, place);
    }
    for (std::uint32_t i = 0; i < std::max(length, 1U) && !budget.is_spent();
         ++i, place.offset += stride) {
      value(fmt::format("{}[{}]", name, i), type.parent_type, place);
    }
  }

  void fields(const std::string& prefix, const SPIRType& type, const BlockMember& outer) const {
    const spirv_cross::Compiler& compiler = module.compiler;
    for (std::uint32_t i = 0; i < type.member_types.size() && !budget.is_spent(); ++i) {
      const std::uint32_t matrix_stride =
          compiler.has_member_decoration(type.self, i, spv::DecorationMatrixStride)
              ? compiler.type_struct_member_matrix_stride(type, i)
              : 0;
      value(prefix + compiler.get_member_name(type.self, i), type.member_types[i],
            {outer.block,
             outer.offset + compiler.get_member_decoration(type.self, i, spv::DecorationOffset), 0,
             matrix_stride,
             matrix_stride != 0 &&
                 compiler.has_member_decoration(type.self, i, spv::DecorationRowMajor)});
    }
  }

  void leaf(const std::string& name, const SPIRType& type, std::uint32_t size,
            const BlockMember& place) const {
    budget.spend_on(name);
    add({name, name, type_name(module.compiler, type), {}, size}, place);
  }
};

class Reflector {
 public:
  std::optional<Reflection> run(const std::deque<SpirvModule>& modules) && {
    for (const SpirvModule& module : modules) {
      for (const Resource& resource : module.resources) {
        if (!resource.is_active || resource.is_in_or_out()) continue;
        (module.stage == Stage::fragment ? uses_[resource.name].fragment
                                         : uses_[resource.name].vertex) =
            module.stage <= Stage::fragment;
      }
    }
    for (const SpirvModule& module : modules) {
      for (const Resource& resource : module.resources) {
        const bool is_linked_input = resource.kind == Kind::input && &module != &modules.front();
        if (resource.is_active && !is_linked_input) add(module, resource);
      }
    }
    if (budget_.is_spent()) return std::nullopt;
    return std::move(reflection_);
  }

 private:
  void add(const SpirvModule& module, const Resource& resource) {
    if (resource.is_in_or_out()) return add_in_or_out(module, resource);
    const auto use = uses_.extract(resource.name);  // so that it is listed once
    if (!use) return;
    if (resource.kind != Kind::opaque) return add_block(module, resource, use.mapped());
    walk(module, resource, [&](ReflectedVariable variable, const BlockMember&) {
      reflection_.uniforms.push_back(
          {std::move(variable), use.mapped(), std::nullopt, resource.binding});
    });
  }

  void add_in_or_out(const SpirvModule& module, const Resource& resource) {
    const auto has = [&](spv::Decoration decoration) {
      return module.compiler.has_decoration(resource.ids.id, decoration);
    };
    const auto get = [&](spv::Decoration decoration) {
      return module.compiler.get_decoration(resource.ids.id, decoration);
    };
    std::optional<std::uint32_t> location = resource.location;
    walk(module, resource, [&](ReflectedVariable variable, const BlockMember&) {
      if (module.stage == Stage::vertex && resource.kind == Kind::input) {
        reflection_.attributes.push_back({std::move(variable), location});
      } else if (module.stage == Stage::fragment && resource.kind == Kind::output) {
        reflection_.outputs.push_back(
            {std::move(variable), location.value_or(0), get(spv::DecorationIndex)});
      } else {
        const char* smoothness = has(spv::DecorationNoPerspective) ? "noperspective" : "smooth";
        reflection_.varyings.push_back(
            {std::move(variable), location, get(spv::DecorationComponent),
             has(spv::DecorationFlat) ? "flat" : smoothness, has(spv::DecorationInvariant)});
      }
      location.reset();  // the parts after the first follow it
    });
  }

  void add_block(const SpirvModule& module, const Resource& resource, StageUse stages) {
    const SPIRType& type = module.compiler.get_type(resource.ids.base_type_id);
    UniformBlock block;
    block.size = static_cast<std::uint32_t>(module.compiler.get_declared_struct_size(type));
    block.padded_size = (block.size + 15) / 16 * 16;
    block.layout = resource.kind == Kind::push_constants ? push_constant_layout : "";
    block.stages = stages;
    block.binding = resource.binding;
    block.holds_loose_uniforms = resource.name == loose_block_name;
    block.is_storage = resource.kind == Kind::storage_block;
    const bool is_array = !module.type_of(resource).array.empty();
    for (std::uint32_t i = 0;
         i < module.element_count(module.type_of(resource)) && !budget_.is_spent(); ++i) {
      block.name = block.output_name =
          is_array ? fmt::format("{}[{}]", resource.name, i) : resource.name;
      budget_.spend_on(block.name);
      reflection_.blocks.push_back(block);
      if (block.binding && block.binding->slot) ++*block.binding->slot;
    }

    const bool has_instance = !module.compiler.get_name(resource.ids.id).empty();
    const Walk members{module, budget_, [&](ReflectedVariable variable, const BlockMember& place) {
                         reflection_.uniforms.push_back({std::move(variable), stages, place});
                       }};
    members.fields(has_instance ? resource.name + '.' : "", type,
                   {resource.name + (is_array ? "[0]" : "")});
  }

  void walk(const SpirvModule& module, const Resource& resource, decltype(Walk::add) add) {
    Walk{module, budget_, std::move(add)}.value(resource.name, module.type_of(resource).parent_type,
                                                {});
  }

  std::map<std::string_view, StageUse> uses_;
  link::ReflectionBudget budget_;
  Reflection reflection_;
};

}  // namespace

std::optional<Reflection> reflect(const std::deque<SpirvModule>& modules) {
  return Reflector().run(modules);
}

}  // namespace esslc::foreign
