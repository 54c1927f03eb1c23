#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <esslc/export.h>
#include <esslc/options.h>
#include <esslc/result.h>

namespace esslc {

class Bridge;
struct Workspace;

// Checks and translates shaders. It keeps its memory between calls, so reuse it. One object serves
// one thread at a time; separate objects share nothing.
class ESSLC_API Compiler {
 public:
  // HLSL, MSL, GLSL 4.x and ESSL 3.10 and later need `esslc::bridge()`, from <esslc/bridge.h>.
  explicit Compiler(const Bridge* bridge = nullptr);
  Compiler(Compiler&&) noexcept;
  Compiler& operator=(Compiler&&) noexcept;
  ~Compiler();

  Result preprocess(const Source& source, const Options& options = {});

  // Text for an engine that preprocesses it again. Files are included; conditions, macros and the
  // engine's own `#include <chunk>` stay. With Options::minify it is right under any definitions.
  Result bundle(const Source& source, const Options& options = {});

  Result check(const Source& source, const Options& options = {});
  Result translate(const Source& source, const Options& options = {});

  // These link the two stages as well. If they do not link, neither gets output.
  ProgramResult check(const Source& vertex, const Source& fragment, const Options& options);
  ProgramResult translate(const Source& vertex, const Source& fragment, const Options& options);

  // The same for any stages of one pipeline, in any order: other GLSL has up to five.
  StagesResult check_stages(std::span<const Source> stages, const Options& options);
  StagesResult translate_stages(std::span<const Source> stages, const Options& options);

 private:
  template <class Call>
  auto with_workspace(const Call& call);

  const Bridge* bridge_;
  std::unique_ptr<Workspace> workspace_;  // made at first use, and dropped when memory runs out
};

// One shader, with a compiler made for the call.
ESSLC_API Result translate(const Source& source, const Options& options = {});

ESSLC_API std::string_view version();

}  // namespace esslc
