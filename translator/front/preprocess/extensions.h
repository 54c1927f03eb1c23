#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "translator/front/preprocess/context.h"
#include "translator/front/preprocess/includes.h"

namespace esslc::pp {

enum class Behaviour : std::uint8_t { require, enable, warn, disable };

// About #include and #line, of which none is left in the text.
bool is_preprocessor_extension(std::string_view name);
// Those, and the extensions for draw parameters: esslc gives them to any device.
bool is_supplied_extension(std::string_view name);

// Whether a list of WebGL's names gives another GLSL version this extension. Nothing if the list
// cannot name it, but an empty one gives none.
std::optional<bool> list_gives(std::span<const std::string> list, std::string_view name);

// Knows which extensions the page has enabled, and what the #extension lines have made of them.
class ExtensionTracker {
 public:
  // What directives change.
  struct Progress {
    std::vector<ExtensionState> states;
    ExtensionSet on_page;
    bool frees_gl_macros = false;
    bool has_surveyed = false;  // text that is still to come
  };

  ExtensionTracker(Context& context, Includes& includes) : context_(context), includes_(includes) {}

  // Once the version and the profile are known. `roots` are the preludes and the shader.
  void start(std::span<const Sources::Range> roots);

  // For a name in an #extension line, active or not.
  void note_name(std::string_view name);

  // Whether the extension's macro is defined. The answer may depend on text that is still to come.
  bool is_available(Extension extension);

  // Whether it differs among devices, and the options leave that open.
  bool is_left_to_device(Extension extension) const;
  // For an extension of another GLSL version: whether the options give it, or nothing if they leave
  // that open. `is_known` tells whether glslang has it.
  std::optional<bool> settle_foreign(std::string_view name, bool is_known) const;

  // `line` is what follows `#extension`, and `next_token` the number of tokens before it.
  void apply(const Token* line, std::size_t next_token);

  // GL_EXT_spirv_intrinsics lets a header define the macro of an extension that it implements.
  bool frees_gl_macros() const { return progress_.frees_gl_macros; }

  Progress& progress() { return progress_; }

  // Fills in the result.
  void finish();

 private:
  bool is_desktop() const;
  void start_desktop();
  void survey();
  void survey_file(Sources::Range range, std::vector<Sources::Range>& queue);
  void set_all(ExtensionState& state, const Token& word, Behaviour behaviour);
  void set_one(ExtensionState& state, const Token& name, Behaviour behaviour);
  std::string advice_for(std::string_view name) const;

  Context& context_;
  Includes& includes_;
  std::span<const Sources::Range> roots_;
  ExtensionSet possible_;       // in this version and profile
  ExtensionSet lacking_;        // on the device that is assumed
  bool is_page_known_ = false;  // else a line still to come may add to `on_page`
  std::size_t surveyed_includes_ = 0;
  Progress progress_;
};

}  // namespace esslc::pp
