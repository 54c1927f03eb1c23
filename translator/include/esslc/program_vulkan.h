// Makes Vulkan's objects from an esslc_program, for C99 and C++. It needs no library but Vulkan's,
// and each embedded header of SPIR-V carries a copy of this file.
//
// Include <vulkan/vulkan.h> or volk.h first: without them, this file declares nothing.
#if !defined(ESSLC_PROGRAM_VULKAN) && defined(VK_VERSION_1_1) && \
    (!defined(VK_NO_PROTOTYPES) || defined(VOLK_HEADER_VERSION))
#define ESSLC_PROGRAM_VULKAN 1

#include <stdlib.h>
#include <string.h>

#include <esslc/program.h>

#define ESSLC_VK_MAX_STAGES 5
#define ESSLC_VK_MAX_SETS 32
#define ESSLC_VK_MAX_ATTRIBUTES 64
#define ESSLC_VK_MAX_COLOUR_ATTACHMENTS 8

// Types ------------------------------------------------------------------------------------------

// The features that some programs need. `core` starts the chain for VkDeviceCreateInfo::pNext, and
// points to the other members, so do not copy it.
typedef struct esslc_vk_features {
  VkPhysicalDeviceFeatures2 core;
  VkPhysicalDeviceMultiviewFeatures multiview;
  VkPhysicalDeviceShaderDrawParametersFeatures draw_parameters;
#ifdef VK_EXT_provoking_vertex
  // If it is on, enable VK_EXT_provoking_vertex too.
  VkPhysicalDeviceProvokingVertexFeaturesEXT provoking_vertex;
#endif
} esslc_vk_features;

// The shader modules and the layouts of a program.
typedef struct esslc_vk_program {
  VkDevice device;
  const esslc_program* program;
  VkPipelineShaderStageCreateInfo stages[ESSLC_VK_MAX_STAGES];
  uint32_t stage_count;
  VkDescriptorSetLayout set_layouts[ESSLC_VK_MAX_SETS];  // by set; an unused one is empty
  uint32_t set_count;
  VkPushConstantRange push_constants;  // for all the program's stages; its size may be 0
  VkPipelineLayout layout;
} esslc_vk_program;

// One descriptor set for each of a program's set layouts, in a pool of their own.
typedef struct esslc_vk_sets {
  const esslc_vk_program* program;
  VkDescriptorPool pool;
  VkDescriptorSet sets[ESSLC_VK_MAX_SETS];
} esslc_vk_sets;

// What vkCreateGraphicsPipelines takes. `info` points to the other members, so do not copy it.
typedef struct esslc_vk_pipeline_state {
  VkGraphicsPipelineCreateInfo info;
  VkVertexInputBindingDescription vertex_buffers[ESSLC_VK_MAX_ATTRIBUTES];
  VkVertexInputAttributeDescription attributes[ESSLC_VK_MAX_ATTRIBUTES];
  VkPipelineVertexInputStateCreateInfo vertex_input;
  VkPipelineInputAssemblyStateCreateInfo input_assembly;
  VkPipelineTessellationStateCreateInfo tessellation;
  VkPipelineViewportStateCreateInfo viewport;
  VkPipelineRasterizationStateCreateInfo rasterization;
#ifdef VK_EXT_provoking_vertex
  VkPipelineRasterizationProvokingVertexStateCreateInfoEXT provoking_vertex;
#endif
  VkPipelineMultisampleStateCreateInfo multisample;
  VkPipelineDepthStencilStateCreateInfo depth_stencil;
  VkPipelineColorBlendAttachmentState attachments[ESSLC_VK_MAX_COLOUR_ATTACHMENTS];
  VkPipelineColorBlendStateCreateInfo blend;
  VkDynamicState dynamic_states[2];
  VkPipelineDynamicStateCreateInfo dynamic;
} esslc_vk_pipeline_state;

// Reflection in Vulkan's terms -------------------------------------------------------------------

// `mask` is that of an esslc_stage_use. Older headers of Vulkan lack names for the last stages.
static inline VkShaderStageFlags esslc_vk_stage_flags(uint32_t mask) {
  static const VkShaderStageFlags bits[] = {0,    0x1,   0x10,   0x2,   0x4,   0x8,   0x20,  0x40,
                                            0x80, 0x100, 0x1000, 0x200, 0x400, 0x800, 0x2000};
  VkShaderStageFlags flags = 0;
  for (size_t stage = 0; stage < sizeof bits / sizeof bits[0]; ++stage) {
    if (mask >> stage & 1) flags |= bits[stage];
  }
  return flags;
}

static inline VkDescriptorType esslc_vk_descriptor_type(esslc_descriptor_kind kind) {
  switch (ESSLC_CAST(int, kind)) {
    case ESSLC_DESCRIPTOR_INPUT_ATTACHMENT: return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
#ifdef VK_KHR_acceleration_structure
    case ESSLC_DESCRIPTOR_ACCELERATION_STRUCTURE:
      return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
#endif
    default: return ESSLC_CAST(VkDescriptorType, kind);
  }
}

// The format of a vector, or of a matrix's column. It is undefined unless they have 32 bits each.
static inline VkFormat esslc_vk_format(esslc_data_type type) {
  const int step = (VK_FORMAT_R32G32_UINT - VK_FORMAT_R32_UINT) * (type.rows - 1);
  switch (ESSLC_CAST(int, type.scalar)) {
    case ESSLC_SCALAR_UINT32: return ESSLC_CAST(VkFormat, VK_FORMAT_R32_UINT + step);
    case ESSLC_SCALAR_INT32: return ESSLC_CAST(VkFormat, VK_FORMAT_R32_SINT + step);
    case ESSLC_SCALAR_FLOAT32: return ESSLC_CAST(VkFormat, VK_FORMAT_R32_SFLOAT + step);
    default: return VK_FORMAT_UNDEFINED;
  }
}

// Device features --------------------------------------------------------------------------------

static inline VkBool32* esslc_vk_switch_for_(esslc_vk_features* all, esslc_device_feature feature) {
  VkPhysicalDeviceFeatures* core = &all->core.features;
  switch (ESSLC_CAST(int, feature)) {
    case ESSLC_FEATURE_MULTIVIEW: return &all->multiview.multiview;
    case ESSLC_FEATURE_SHADER_DRAW_PARAMETERS: return &all->draw_parameters.shaderDrawParameters;
    case ESSLC_FEATURE_DUAL_SRC_BLEND: return &core->dualSrcBlend;
    case ESSLC_FEATURE_GEOMETRY_SHADER: return &core->geometryShader;
    case ESSLC_FEATURE_IMAGE_CUBE_ARRAY: return &core->imageCubeArray;
    case ESSLC_FEATURE_LARGE_POINTS: return &core->largePoints;
    case ESSLC_FEATURE_MULTI_VIEWPORT: return &core->multiViewport;
    case ESSLC_FEATURE_SAMPLE_RATE_SHADING: return &core->sampleRateShading;
    case ESSLC_FEATURE_SHADER_CLIP_DISTANCE: return &core->shaderClipDistance;
    case ESSLC_FEATURE_SHADER_CULL_DISTANCE: return &core->shaderCullDistance;
    case ESSLC_FEATURE_SHADER_FLOAT64: return &core->shaderFloat64;
    case ESSLC_FEATURE_SHADER_IMAGE_GATHER_EXTENDED: return &core->shaderImageGatherExtended;
    case ESSLC_FEATURE_SHADER_INT16: return &core->shaderInt16;
    case ESSLC_FEATURE_SHADER_INT64: return &core->shaderInt64;
    case ESSLC_FEATURE_SHADER_RESOURCE_MIN_LOD: return &core->shaderResourceMinLod;
    case ESSLC_FEATURE_SHADER_RESOURCE_RESIDENCY: return &core->shaderResourceResidency;
    case ESSLC_FEATURE_SHADER_SAMPLED_IMAGE_ARRAY_DYNAMIC_INDEXING:
      return &core->shaderSampledImageArrayDynamicIndexing;
    case ESSLC_FEATURE_SHADER_STORAGE_BUFFER_ARRAY_DYNAMIC_INDEXING:
      return &core->shaderStorageBufferArrayDynamicIndexing;
    case ESSLC_FEATURE_SHADER_STORAGE_IMAGE_ARRAY_DYNAMIC_INDEXING:
      return &core->shaderStorageImageArrayDynamicIndexing;
    case ESSLC_FEATURE_SHADER_STORAGE_IMAGE_MULTISAMPLE:
      return &core->shaderStorageImageMultisample;
    case ESSLC_FEATURE_SHADER_STORAGE_IMAGE_READ_WITHOUT_FORMAT:
      return &core->shaderStorageImageReadWithoutFormat;
    case ESSLC_FEATURE_SHADER_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT:
      return &core->shaderStorageImageWriteWithoutFormat;
    case ESSLC_FEATURE_SHADER_TESSELLATION_AND_GEOMETRY_POINT_SIZE:
      return &core->shaderTessellationAndGeometryPointSize;
    case ESSLC_FEATURE_SHADER_UNIFORM_BUFFER_ARRAY_DYNAMIC_INDEXING:
      return &core->shaderUniformBufferArrayDynamicIndexing;
    case ESSLC_FEATURE_TESSELLATION_SHADER: return &core->tessellationShader;
    default: return NULL;
  }
}

// Starts with every feature off.
static inline void esslc_vk_init_features(esslc_vk_features* all) {
  memset(all, 0, sizeof *all);
  all->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  all->core.pNext = &all->multiview;
  all->multiview.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES;
  all->multiview.pNext = &all->draw_parameters;
  all->draw_parameters.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES;
}

// Turns on what `program` needs. It is false if that is more than `all` has, which is all that
// WebGL's shaders need: then look through the program's `device_features` yourself.
static inline bool esslc_vk_add_features(esslc_vk_features* all, const esslc_program* program) {
  if (!program || program->target != ESSLC_TARGET_SPIRV) return false;
  const esslc_pipeline_state* needs = program->reflection.pipeline;
  bool is_whole = true;
  for (size_t i = 0; i < needs->device_feature_count; ++i) {
    VkBool32* feature = esslc_vk_switch_for_(all, needs->features[i]);
    if (feature) *feature = VK_TRUE;
    is_whole &= feature != NULL;
  }
  if (!needs->needs_last_provoking_vertex) return is_whole;
#ifdef VK_EXT_provoking_vertex
  all->provoking_vertex.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT;
  all->provoking_vertex.provokingVertexLast = VK_TRUE;
  all->draw_parameters.pNext = &all->provoking_vertex;
  return is_whole;
#else
  return false;
#endif
}

// Modules and layouts ----------------------------------------------------------------------------

static inline void esslc_vk_destroy_program(esslc_vk_program* vk) {
  vkDestroyPipelineLayout(vk->device, vk->layout, NULL);
  vk->layout = VK_NULL_HANDLE;
  while (vk->set_count) {
    vkDestroyDescriptorSetLayout(vk->device, vk->set_layouts[--vk->set_count], NULL);
  }
  while (vk->stage_count) {
    vkDestroyShaderModule(vk->device, vk->stages[--vk->stage_count].module, NULL);
  }
}

static inline VkResult esslc_vk_add_stage_(esslc_vk_program* vk, const esslc_code* code) {
  const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                         code->size, code->words};
  VkPipelineShaderStageCreateInfo* stage = &vk->stages[vk->stage_count];
  stage->sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  stage->stage = ESSLC_CAST(VkShaderStageFlagBits, esslc_vk_stage_flags(1U << code->stage));
  stage->pName = vk->program->reflection.pipeline->entry_point;
  vk->push_constants.stageFlags |= esslc_vk_stage_flags(1U << code->stage);
  const VkResult result = vkCreateShaderModule(vk->device, &info, NULL, &stage->module);
  if (result == VK_SUCCESS) ++vk->stage_count;
  return result;
}

static inline VkResult esslc_vk_add_set_layout_(esslc_vk_program* vk) {
  const esslc_reflection* reflection = &vk->program->reflection;
  VkDescriptorSetLayoutBinding* bindings = ESSLC_CAST(
      VkDescriptorSetLayoutBinding*, calloc(reflection->descriptor_count, sizeof *bindings));
  if (!bindings) return VK_ERROR_OUT_OF_HOST_MEMORY;
  VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL,
                                          0, 0, bindings};
  for (size_t i = 0; i < reflection->descriptor_count; ++i) {
    const esslc_descriptor* each = &reflection->descriptors[i];
    const VkDescriptorSetLayoutBinding binding = {each->binding,
                                                  esslc_vk_descriptor_type(each->kind), each->count,
                                                  esslc_vk_stage_flags(each->stages.mask), NULL};
    if (each->set == vk->set_count) bindings[info.bindingCount++] = binding;
  }
  const VkResult result =
      vkCreateDescriptorSetLayout(vk->device, &info, NULL, &vk->set_layouts[vk->set_count]);
  if (result == VK_SUCCESS) ++vk->set_count;
  free(bindings);
  return result;
}

// Gives VK_ERROR_INITIALIZATION_FAILED if `program` is null or not SPIR-V, has a set past the most,
// or has an array of descriptors without a size. After an error nothing is left to destroy.
static inline VkResult esslc_vk_create_program(VkDevice device, const esslc_program* program,
                                               esslc_vk_program* vk) {
  memset(vk, 0, sizeof *vk);
  vk->device = device;
  vk->program = program;
  if (!program || program->target != ESSLC_TARGET_SPIRV) return VK_ERROR_INITIALIZATION_FAILED;
  VkResult result =
      program->stage_count <= ESSLC_VK_MAX_STAGES ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED;
  for (size_t i = 0; i < program->stage_count && result == VK_SUCCESS; ++i) {
    result = esslc_vk_add_stage_(vk, &program->stages[i]);
  }
  for (size_t i = 0; i < program->reflection.descriptor_count && result == VK_SUCCESS; ++i) {
    const esslc_descriptor* each = &program->reflection.descriptors[i];
    if (each->set >= ESSLC_VK_MAX_SETS || each->count == 0) result = VK_ERROR_INITIALIZATION_FAILED;
    while (vk->set_count <= each->set && result == VK_SUCCESS) {
      result = esslc_vk_add_set_layout_(vk);
    }
  }
  vk->push_constants.size = program->reflection.pipeline->push_constant_size;
  const VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           NULL,
                                           0,
                                           vk->set_count,
                                           vk->set_layouts,
                                           vk->push_constants.size != 0 ? 1U : 0U,
                                           &vk->push_constants};
  if (result == VK_SUCCESS) result = vkCreatePipelineLayout(device, &info, NULL, &vk->layout);
  if (result != VK_SUCCESS) {
    vk->layout = VK_NULL_HANDLE;
    esslc_vk_destroy_program(vk);
  }
  return result;
}

// The pipeline -----------------------------------------------------------------------------------

static inline bool esslc_vk_add_input_(esslc_vk_pipeline_state* state, uint32_t location,
                                       uint32_t columns, VkFormat format, uint32_t column_size) {
  VkPipelineVertexInputStateCreateInfo* input = &state->vertex_input;
  if (columns > ESSLC_VK_MAX_ATTRIBUTES - input->vertexAttributeDescriptionCount) return false;
  const VkVertexInputBindingDescription buffer = {location, columns * column_size,
                                                  VK_VERTEX_INPUT_RATE_VERTEX};
  state->vertex_buffers[input->vertexBindingDescriptionCount++] = buffer;
  for (uint32_t i = 0; i < columns; ++i) {
    const VkVertexInputAttributeDescription column = {location + i, location, format,
                                                      i * column_size};
    state->attributes[input->vertexAttributeDescriptionCount++] = column;
  }
  return format != VK_FORMAT_UNDEFINED;
}

static inline bool esslc_vk_describe_inputs_(const esslc_reflection* reflection,
                                             esslc_vk_pipeline_state* state) {
  bool is_whole = true;
  state->vertex_input.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO;
  state->vertex_input.pVertexBindingDescriptions = state->vertex_buffers;
  state->vertex_input.pVertexAttributeDescriptions = state->attributes;
  for (size_t i = 0; i < reflection->attribute_count; ++i) {
    const esslc_attribute* each = &reflection->attributes[i];
    const esslc_data_type type = each->variable.data_type;
    is_whole &= esslc_vk_add_input_(state, each->location, each->variable.size * type.columns,
                                    esslc_vk_format(type), 4U * type.rows);
  }
  // With a stride of 0, every vertex of every instance reads the same draw ID.
  for (size_t i = 0; i < reflection->draw_parameter_count; ++i) {
    const uint32_t location = reflection->draw_parameters[i].location;
    if (location == ESSLC_NONE) continue;
    is_whole &= esslc_vk_add_input_(state, location, 1, VK_FORMAT_R32_SINT, 0);
  }
  return is_whole;
}

static inline void esslc_vk_describe_outputs_(const esslc_reflection* reflection,
                                              esslc_vk_pipeline_state* state) {
  state->blend.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO;
  state->blend.pAttachments = state->attachments;
  state->blend.attachmentCount = 1;
  for (uint32_t i = 0; i < ESSLC_VK_MAX_COLOUR_ATTACHMENTS; ++i) {
    state->attachments[i].srcColorBlendFactor = VK_BLEND_FACTOR_ONE;
    state->attachments[i].srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE;
    state->attachments[i].colorWriteMask = 0xF;
    for (size_t k = 0; k < reflection->output_count; ++k) {
      const esslc_fragment_output* each = &reflection->outputs[k];
      if (i < each->location + each->variable.size) state->blend.attachmentCount = i + 1;
    }
  }
}

// Fills `state` as a new WebGL context has it, for a list of triangles in subpass 0. The viewport
// and the scissor are dynamic. Each attribute comes tightly packed from the vertex buffer whose
// number is its location. It is false if esslc_vk_format has no format for an attribute, or if
// there are too many: set `vertex_input` yourself then.
static inline bool esslc_vk_describe_pipeline(const esslc_vk_program* vk, VkRenderPass pass,
                                              esslc_vk_pipeline_state* state) {
  const esslc_reflection* reflection = &vk->program->reflection;
  memset(state, 0, sizeof *state);
  state->input_assembly.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO;
  state->input_assembly.topology =
      vk->push_constants.stageFlags & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT
          ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
          : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  state->tessellation.sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO;
  state->tessellation.patchControlPoints = 3;
  state->viewport.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO;
  state->viewport.viewportCount = state->viewport.scissorCount = 1;
  state->rasterization.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO;
  state->rasterization.frontFace = reflection->pipeline->front_face == ESSLC_FRONT_FACE_CLOCKWISE
                                       ? VK_FRONT_FACE_CLOCKWISE
                                       : VK_FRONT_FACE_COUNTER_CLOCKWISE;
  state->rasterization.lineWidth = 1;
#ifdef VK_EXT_provoking_vertex
  state->provoking_vertex.sType =
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT;
  state->provoking_vertex.provokingVertexMode = VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT;
  if (reflection->pipeline->needs_last_provoking_vertex) {
    state->rasterization.pNext = &state->provoking_vertex;
  }
#endif
  state->multisample.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO;
  state->multisample.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
  state->depth_stencil.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO;
  state->depth_stencil.depthWriteEnable = VK_TRUE;
  state->depth_stencil.depthCompareOp = VK_COMPARE_OP_LESS;
  state->dynamic_states[0] = VK_DYNAMIC_STATE_VIEWPORT;
  state->dynamic_states[1] = VK_DYNAMIC_STATE_SCISSOR;
  state->dynamic.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO;
  state->dynamic.dynamicStateCount = 2;
  state->dynamic.pDynamicStates = state->dynamic_states;

  VkGraphicsPipelineCreateInfo* info = &state->info;
  info->sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO;
  info->stageCount = vk->stage_count;
  info->pStages = vk->stages;
  info->pVertexInputState = &state->vertex_input;
  info->pInputAssemblyState = &state->input_assembly;
  info->pTessellationState = &state->tessellation;
  info->pViewportState = &state->viewport;
  info->pRasterizationState = &state->rasterization;
  info->pMultisampleState = &state->multisample;
  info->pDepthStencilState = &state->depth_stencil;
  info->pColorBlendState = &state->blend;
  info->pDynamicState = &state->dynamic;
  info->layout = vk->layout;
  info->renderPass = pass;
  esslc_vk_describe_outputs_(reflection, state);
  return esslc_vk_describe_inputs_(reflection, state);
}

// Descriptor sets --------------------------------------------------------------------------------

static inline void esslc_vk_destroy_sets(esslc_vk_sets* sets) {
  vkDestroyDescriptorPool(sets->program->device, sets->pool, NULL);
  sets->pool = VK_NULL_HANDLE;
}

// `vk` must outlive `sets`. After an error nothing is left to destroy.
static inline VkResult esslc_vk_create_sets(const esslc_vk_program* vk, esslc_vk_sets* sets) {
  const esslc_reflection* reflection = &vk->program->reflection;
  memset(sets, 0, sizeof *sets);
  sets->program = vk;
  if (vk->set_count == 0) return VK_SUCCESS;
  VkDescriptorPoolSize sizes[ESSLC_DESCRIPTOR_ACCELERATION_STRUCTURE + 1];
  VkDescriptorPoolCreateInfo info = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, vk->set_count, 0, sizes};
  for (size_t i = 0; i < reflection->descriptor_count; ++i) {
    const esslc_descriptor* each = &reflection->descriptors[i];
    const VkDescriptorPoolSize none = {esslc_vk_descriptor_type(each->kind), 0};
    uint32_t k = 0;
    while (k < info.poolSizeCount && sizes[k].type != none.type) ++k;
    if (k == info.poolSizeCount) sizes[info.poolSizeCount++] = none;
    sizes[k].descriptorCount += each->count;
  }
  VkDescriptorPool pool;
  VkResult result = vkCreateDescriptorPool(vk->device, &info, NULL, &pool);
  if (result != VK_SUCCESS) return result;
  sets->pool = pool;
  const VkDescriptorSetAllocateInfo wanted = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              pool, vk->set_count, vk->set_layouts};
  result = vkAllocateDescriptorSets(vk->device, &wanted, sets->sets);
  if (result != VK_SUCCESS) esslc_vk_destroy_sets(sets);
  return result;
}

// Whether `name` is the descriptor's, or that of an element: "maps[2]" where it has "maps[0]".
static inline bool esslc_vk_find_element_(const esslc_descriptor* descriptor, const char* name,
                                          uint32_t* element) {
  *element = 0;
  if (strcmp(descriptor->name, name) == 0) return true;
  const char* bracket = strrchr(descriptor->name, '[');
  if (!bracket || strcmp(bracket, "[0]") != 0) return false;
  const size_t length = ESSLC_CAST(size_t, bracket + 1 - descriptor->name);
  if (strncmp(descriptor->name, name, length) != 0) return false;
  char* end = NULL;
  const unsigned long index = strtoul(name + length, &end, 10);
  *element = ESSLC_CAST(uint32_t, index);
  return index < descriptor->count && strcmp(end, "]") == 0;
}

static inline bool esslc_vk_write_(const esslc_vk_sets* sets, const char* name,
                                   const VkDescriptorBufferInfo* buffer,
                                   const VkDescriptorImageInfo* image) {
  const esslc_reflection* reflection = &sets->program->program->reflection;
  for (size_t i = 0; i < reflection->descriptor_count; ++i) {
    const esslc_descriptor* each = &reflection->descriptors[i];
    const bool is_buffer = each->kind == ESSLC_DESCRIPTOR_UNIFORM_BUFFER ||
                           each->kind == ESSLC_DESCRIPTOR_STORAGE_BUFFER;
    const bool is_image = each->kind <= ESSLC_DESCRIPTOR_STORAGE_IMAGE ||
                          each->kind == ESSLC_DESCRIPTOR_INPUT_ATTACHMENT;
    uint32_t element = 0;
    if (!(buffer ? is_buffer : is_image) || !esslc_vk_find_element_(each, name, &element)) continue;
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        NULL,
                                        sets->sets[each->set],
                                        each->binding,
                                        element,
                                        1,
                                        esslc_vk_descriptor_type(each->kind),
                                        image,
                                        buffer,
                                        NULL};
    vkUpdateDescriptorSets(sets->program->device, 1, &write, 0, NULL);
    return true;
  }
  return false;
}

// These two take a name as WebGL gives it: "Camera", "maps[2]", "lights[1].shadow". The loose
// uniforms are "esslc_Uniforms". They are false if the program binds no such thing.
static inline bool esslc_vk_set_buffer(const esslc_vk_sets* sets, const char* name, VkBuffer buffer,
                                       VkDeviceSize offset, VkDeviceSize size) {
  const VkDescriptorBufferInfo info = {buffer, offset, size};
  return esslc_vk_write_(sets, name, &info, NULL);
}

static inline bool esslc_vk_set_image(const esslc_vk_sets* sets, const char* name,
                                      VkSampler sampler, VkImageView view, VkImageLayout layout) {
  const VkDescriptorImageInfo info = {sampler, view, layout};
  return esslc_vk_write_(sets, name, NULL, &info);
}

// Commands ---------------------------------------------------------------------------------------

static inline void esslc_vk_bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point,
                                      const esslc_vk_sets* sets) {
  const esslc_vk_program* vk = sets->program;
  if (vk->set_count == 0) return;
  vkCmdBindDescriptorSets(commands, point, vk->layout, 0, vk->set_count, sets->sets, 0, NULL);
}

// Supplies gl_DrawID, gl_BaseVertex and gl_BaseInstance to the next draws, where the program has
// them as push constants. Give zeros before a plain draw.
static inline void esslc_vk_push_draw(VkCommandBuffer commands, const esslc_vk_program* vk,
                                      int32_t draw_id, int32_t base_vertex, int32_t base_instance) {
  const esslc_reflection* reflection = &vk->program->reflection;
  for (size_t i = 0; i < reflection->draw_parameter_count; ++i) {
    const esslc_draw_parameter* each = &reflection->draw_parameters[i];
    if (each->source != ESSLC_PARAMETER_PUSH_CONSTANT) continue;
    const int32_t value = each->duty_kind == ESSLC_DUTY_DRAW_INDEX    ? draw_id
                          : each->duty_kind == ESSLC_DUTY_BASE_VERTEX ? base_vertex
                                                                      : base_instance;
    vkCmdPushConstants(commands, vk->layout, vk->push_constants.stageFlags, each->offset,
                       sizeof value, &value);
  }
}

#endif  // ESSLC_PROGRAM_VULKAN
