#pragma once

#include <cstdio>
#include <string_view>

#include "translator/project/base/spool.h"

// Standard output and standard error. What goes wrong with the first is thrown as a Failure.
namespace esslc::cli {

void write_to(std::FILE* stream, std::string_view bytes);
project::Sink sink_for(std::FILE* stream);
void flush_standard_output();

}  // namespace esslc::cli
