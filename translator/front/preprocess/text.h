#pragma once

#include <string>
#include <vector>

#include "translator/front/preprocess/reader.h"

namespace esslc::pp {

// Appends the result of the reader's last run as text, with the user's line breaks and indentation.
// `places` may be null.
void write_text(const Reader& reader, std::string& out, std::vector<TextToken>* places);

}  // namespace esslc::pp
