add_subdirectory(renderer)
