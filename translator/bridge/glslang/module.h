#pragma once

#include <spirv_cross.hpp>

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "translator/bridge/glslang/job.h"

namespace esslc::foreign {

// glslang writes binding 0 where a shader gives none, so those that it gives are raised by this.
inline constexpr unsigned given_binding_shift = 1;

// A variable that the host or another stage sees.
struct Resource {
  enum class Kind : std::uint8_t {
    input,
    output,
    uniform_block,
    storage_block,
    push_constants,
    opaque
  };

  Kind kind;
  spirv_cross::Resource ids;
  std::string name;  // of a block, its own and not its instance's
  bool is_active = false;
  bool has_given_binding = false;
  std::optional<std::uint32_t> location;
  std::optional<Binding> binding;

  bool is_in_or_out() const { return kind <= Kind::output; }
};

// Whether it is a `buffer_reference`.
inline bool is_reference(const spirv_cross::SPIRType& type) {
  return type.pointer && type.storage == spv::StorageClassPhysicalStorageBuffer;
}

struct Inspector : spirv_cross::Compiler {
  using Compiler::Compiler;
  using Compiler::evaluate_constant_u32;
  using Compiler::maybe_get;
};

// The SPIR-V that glslang made of one stage.
class SpirvModule {
 public:
  // Throws spirv_cross::CompilerError for one that is too large to go on with.
  SpirvModule(const GlslangStage& source, std::vector<std::uint32_t> words);

  // With the locations and bindings that `resources` now has, slots rather than bindings if any.
  std::vector<std::uint32_t> redecorated() const;

  // Whether a shadow look-up has a level, a bias or gradients other than the constant 0.
  bool chooses_shadow_level() const;
  bool has_builtin(spv::BuiltIn builtin) const;

  const spirv_cross::SPIRType& type_of(const Resource& resource) const {
    return compiler.get_type(resource.ids.type_id);
  }
  bool is_storage_image(const Resource& resource) const;
  // Of one dimension, the outermost being the last. 0 if it is only known at run time.
  std::uint32_t length_of(const spirv_cross::SPIRType& type, std::size_t dimension) const;
  // Of all dimensions; 1 if it is no array.
  std::uint32_t element_count(const spirv_cross::SPIRType& type) const;
  std::uint32_t location_count(const spirv_cross::SPIRType& type) const;
  // Of an input or an output, for one vertex.
  std::uint32_t location_count(const Resource& resource) const;

  Stage stage;
  Inspector compiler;
  std::vector<Resource> resources;  // in the order in which the source first names them

 private:
  void add(Resource::Kind kind, const spirv_cross::Resource& ids);

  std::vector<std::uint32_t> words_;
};

// A resource of one of a program's stages.
struct Member {
  std::size_t stage;  // an index in the job's
  const SpirvModule* module;
  Resource* resource;
};

// Appends one stage's resources of one kind.
void gather(std::deque<SpirvModule>& modules, std::size_t stage, Resource::Kind kind,
            std::vector<Member>& members);

}  // namespace esslc::foreign
