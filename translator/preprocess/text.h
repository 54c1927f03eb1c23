#pragma once

#include <string>
#include <vector>

#include "translator/preprocess/reader.h"

namespace esslc::pp {

// Appends the result of the reader's last run as text, with the user's line breaks and indentation.
// `lines`, if not null, gets the location of the first token of each line.
void write_text(const Reader& reader, std::string& out, std::vector<Location>* lines);

}  // namespace esslc::pp
