#include "translator/front/bundle/bundle.h"

#include "translator/front/bundle/join.h"
#include "translator/front/bundle/outline.h"
#include "translator/front/bundle/prune.h"
#include "translator/front/bundle/rename.h"
#include "translator/front/bundle/shorten.h"

namespace esslc {
namespace bundle {
namespace {

std::string minified(pp::Context& context, const Source& source, std::string_view joined) {
  // First, since loading a file moves the characters of those before it.
  const EngineNames engine = read_engine_names(context, source);
  Text text(context, source.name, joined);
  if (text.is_plain_glsl()) {
    Scopes scopes(text, engine);
    const Outline outline = read_outline(text, scopes);
    prune_globals(text, outline, scopes);
    rename_bindings(text, outline, scopes);
    shorten_code(text, outline);
  }
  return text.written();
}

}  // namespace
}  // namespace bundle

void write_bundle(const Source& source, const Options& options, NameTable& names, Sources& sources,
                  Diagnostics& diagnostics, Result& result) {
  pp::Context context{names, sources, &options, &diagnostics};
  result.stage = source.stage;
  if (const auto named = stage_in_name(source.name); named && !result.stage) {
    result.stage = named->stage;
  }
  bundle::join_files(context, source, result);
  if (!options.minify || diagnostics.has_errors()) return;
  result.output = bundle::minified(context, source, result.output);
}

}  // namespace esslc
