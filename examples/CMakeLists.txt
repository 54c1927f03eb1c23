add_subdirectory(renderer)
add_subdirectory(vulkan)
