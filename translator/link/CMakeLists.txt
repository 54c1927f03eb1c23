target_sources(esslc_core PRIVATE activity.cpp comparison.cpp footprint.cpp interface.cpp layout.cpp
  leaves.cpp link.cpp matching.cpp packing.cpp reflect.cpp reflection_builder.cpp
  device_features.cpp resources.cpp)
