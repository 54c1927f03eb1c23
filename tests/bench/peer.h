#pragma once

#include <string>

#include <esslc/enums.h>

// glslang and SPIRV-Cross, doing the least that each job takes. Each gives false if they refuse.
namespace esslc::bench::peer {

void start();

bool preprocess(const std::string& text, Stage stage);
bool parse(const std::string& text, Stage stage);

// These need ESSL 3.10 or later.
bool to_spirv(const std::string& text, Stage stage);
bool to_hlsl(const std::string& text, Stage stage);
bool to_msl(const std::string& text, Stage stage);

}  // namespace esslc::bench::peer
