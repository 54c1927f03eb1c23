#include "translator/bridge/glslang/describe.h"

#include <algorithm>
#include <map>

#include "translator/base/format.h"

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

class Describer {
 public:
  link::Description run(const std::deque<SpirvModule>& modules) && {
    for (const SpirvModule& module : modules) {
      for (const Resource& resource : module.resources) {
        if (!resource.is_active || resource.is_in_or_out()) continue;
        StageUse& use = uses_[resource.name];
        use.vertex |= module.stage == Stage::vertex;
        use.fragment |= module.stage == Stage::fragment;
        if (module.stage > Stage::fragment) use.others |= 1U << static_cast<unsigned>(module.stage);
      }
    }
    for (const SpirvModule& module : modules) {
      module_ = &module;
      structs_.clear();
      for (const Resource& resource : module.resources) {
        if (!resource.is_active) continue;
        if (!resource.is_in_or_out()) {
          add_bound(resource);
        } else if (resource.kind == Kind::output || &module == &modules.front()) {
          add_in_or_out(resource);
        }
      }
    }
    return std::move(description_);
  }

 private:
  void add_bound(const Resource& resource) {
    const auto use = uses_.extract(resource.name);  // so that it is listed once
    if (!use) return;
    link::Global& global = add(resource);
    global.stages = use.mapped();
    if (resource.binding) global.placement.bindings = {*resource.binding};
    global.is_opaque = resource.kind == Kind::opaque;
    if (global.is_opaque) return;

    const spirv_cross::Compiler& compiler = module_->compiler;
    global.kind = link::Global::Kind::block;
    global.size =
        static_cast<std::uint32_t>(compiler.get_declared_struct_size(module_->type_of(resource)));
    global.layout = resource.kind == Kind::push_constants ? push_constant_layout : "";
    global.has_instance_name = !compiler.get_name(resource.ids.id).empty();
    global.is_storage = resource.kind == Kind::storage_block;
    // The elements of an array of blocks share a binding, but each has a slot.
    std::vector<Binding>& bindings = global.placement.bindings;
    while (!bindings.empty() && bindings[0].slot && bindings.size() < bindings[0].count) {
      bindings.push_back(bindings.back());
      ++*bindings.back().slot;
    }
  }

  void add_in_or_out(const Resource& resource) {
    const spirv_cross::Compiler& compiler = module_->compiler;
    const auto has = [&](spv::Decoration decoration) {
      return compiler.has_decoration(resource.ids.id, decoration);
    };
    link::Global& global = add(resource);
    global.placement.location = resource.location;
    if (module_->stage == Stage::vertex && resource.kind == Kind::input) {
      global.kind = link::Global::Kind::attribute;
    } else if (module_->stage == Stage::fragment && resource.kind == Kind::output) {
      global.kind = link::Global::Kind::output;
      global.index = compiler.get_decoration(resource.ids.id, spv::DecorationIndex);
    } else {
      global.kind = link::Global::Kind::varying;
      global.placement.component =
          compiler.get_decoration(resource.ids.id, spv::DecorationComponent);
      global.is_invariant = has(spv::DecorationInvariant);
      if (has(spv::DecorationNoPerspective)) global.interpolation = "noperspective";
      if (has(spv::DecorationFlat)) global.interpolation = "flat";
      description_.has_flat_varying |= has(spv::DecorationFlat);
    }
  }

  link::Global& add(const Resource& resource) {
    return description_.globals.emplace_back(
        link::Global{declarator(resource.name, module_->type_of(resource).parent_type)});
  }

  link::Declarator declarator(const std::string& name, spirv_cross::TypeID id) {
    const spirv_cross::Compiler& compiler = module_->compiler;
    link::Declarator declared{.name = name};
    const SPIRType* type = &compiler.get_type(id);
    for (; !type->array.empty(); id = type->parent_type, type = &compiler.get_type(id)) {
      declared.dimensions.push_back({module_->length_of(*type, type->array.size() - 1),
                                     compiler.get_decoration(id, spv::DecorationArrayStride)});
    }
    if (type->basetype == SPIRType::Struct && !is_reference(*type)) {
      declared.structure = structure(*type);
    } else {
      declared.type = type_name(compiler, *type);
      declared.locations = module_->location_count(*type);
    }
    return declared;
  }

  std::size_t structure(const SPIRType& type) {
    if (const auto known = structs_.find(type.self); known != structs_.end()) return known->second;
    const spirv_cross::Compiler& compiler = module_->compiler;
    std::vector<link::Declarator> members;
    for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
      const auto has = [&](spv::Decoration decoration) {
        return compiler.has_member_decoration(type.self, i, decoration);
      };
      link::Declarator& member = members.emplace_back(
          declarator(compiler.get_member_name(type.self, i), type.member_types[i]));
      member.offset = compiler.get_member_decoration(type.self, i, spv::DecorationOffset);
      description_.has_flat_varying |= has(spv::DecorationFlat);
      if (!has(spv::DecorationMatrixStride)) continue;
      member.matrix_stride = compiler.type_struct_member_matrix_stride(type, i);
      member.is_row_major = has(spv::DecorationRowMajor);
    }
    description_.structs.push_back(std::move(members));
    return structs_[type.self] = description_.structs.size() - 1;
  }

  std::map<std::string_view, StageUse> uses_;
  const SpirvModule* module_ = nullptr;           // the one that is being described
  std::map<std::uint32_t, std::size_t> structs_;  // of that module, by id
  link::Description description_;
};

}  // namespace

link::Description describe(const std::deque<SpirvModule>& modules) {
  return Describer().run(modules);
}

}  // namespace esslc::foreign
