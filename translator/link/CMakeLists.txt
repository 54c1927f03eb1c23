target_sources(esslc_core PRIVATE
  activity.cpp attribute_locations.cpp bindings.cpp buffer_layout.cpp comparison.cpp data_type.cpp
  descriptors.cpp desktop_rules.cpp device_features.cpp duties.cpp footprint.cpp interface.cpp
  layout.cpp link.cpp matching.cpp packing.cpp reflect.cpp reflection_builder.cpp
  reflection_names.cpp resources.cpp samplers.cpp webgpu_state.cpp)
