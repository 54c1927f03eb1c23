if(ESSLC_BUILD_BRIDGE)
  target_sources(esslc_core PRIVATE
    constant_fields.cpp distances.cpp indexed_writes.cpp inverse_hyperbolics.cpp lower.cpp
    native_functions.cpp struct_bools.cpp wrapping_integers.cpp)
else()
  target_sources(esslc_core PRIVATE no_bridge.cpp)
endif()
