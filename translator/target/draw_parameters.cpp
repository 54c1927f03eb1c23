#include "translator/target/draw_parameters.h"

namespace esslc {
namespace {

DrawParameter::Source reflected(DrawSource source) {
  switch (source) {
    case DrawSource::native: return DrawParameter::Source::native;
    case DrawSource::uniform: return DrawParameter::Source::uniform;
    case DrawSource::attribute: return DrawParameter::Source::attribute;
    case DrawSource::native_or_uniform: return DrawParameter::Source::native_or_uniform;
    case DrawSource::native_plus_uniform: break;
  }
  return DrawParameter::Source::native_plus_uniform;
}

}  // namespace

DrawSource source_of(const DrawParameterRow& parameter, DrawIdMode mode,
                     std::optional<Dialect> dialect) {
  const bool is_draw_id = parameter.builtin == BuiltinVariable::draw_id;
  if (mode == DrawIdMode::native) return DrawSource::native;
  if (mode == DrawIdMode::attribute && is_draw_id) return DrawSource::attribute;
  if (mode != DrawIdMode::automatic || !dialect) return DrawSource::uniform;
  if (is_draw_id) return DrawSource::native_plus_uniform;
  // A single draw sets these two natively as well, so a sum would count them twice.
  if (dialect->version == 460) return DrawSource::native;
  return dialect->version == 100 ? DrawSource::uniform : DrawSource::native_or_uniform;
}

DrawParameter draw_parameter_of(const DrawParameterRow& parameter, DrawSource source,
                                const Options& options) {
  return {.builtin = std::string(parameter.name),
          .source = reflected(source),
          .name = std::string(source == DrawSource::native ? "" : parameter.stand_in(options))};
}

}  // namespace esslc
