// Shows a C++ result as C structs. They point into it, so no text is copied.
#pragma once

#include <memory_resource>

#include <esslc/esslc.h>
#include <esslc/result.h>

namespace esslc::capi {

// The arrays of structs go into `memory`. A clean result without reflection needs none.
esslc_result view_of(const Result& result, std::pmr::memory_resource& memory);
esslc_program_result view_of(const ProgramResult& result, std::pmr::memory_resource& memory);
esslc_stages_result view_of(const StagesResult& result, std::pmr::memory_resource& memory);

}  // namespace esslc::capi
