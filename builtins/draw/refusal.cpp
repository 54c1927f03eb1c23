#include "builtins/draw/refusal.h"

#include <cstdarg>
#include <cstdio>

namespace esslc::draw {

void refuse(esslc_draw_error error, const char* format, ...) {
  Refusal refusal{error};
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(refusal.message.data(), refusal.message.size(), format, arguments);
  va_end(arguments);
  throw Refusal(refusal);
}

}  // namespace esslc::draw
