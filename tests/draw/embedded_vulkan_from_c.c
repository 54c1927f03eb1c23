// The public headers are C, and can stand beside the copies that an embedded header carries.
#include <vulkan/vulkan.h>

#include <esslc/esslc.h>
#include <esslc/program_vulkan.h>

#include "pushed_spirv.h"

VkFormat first_format_from_c(void) {
  return esslc_vk_format(pushed_spirv_tiles_program.reflection.attributes->variable.data_type);
}
