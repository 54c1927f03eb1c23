#include "translator/tools/capi/options.h"

#include <bit>
#include <string>

#include "translator/tools/capi/enums.h"

using namespace esslc;
using namespace esslc::capi;

struct esslc_include_reply {
  std::optional<File> file;
  std::optional<Failure> failure;
};

namespace {

template <typename Change>
void change(esslc_options* options, Change&& apply) {
  if (options && !options->failure) options->failure = attempt([&] { apply(options->options); });
}

File file_of(const char* name, const char* text, size_t size) {
  return {required(name), std::string(text_at(text, size))};
}

std::optional<std::uint32_t> unless_none(std::uint32_t number) {
  return number == ESSLC_NONE ? std::nullopt : std::optional(number);
}

IncludeReader reader_that_calls(esslc_include_reader reader, void* user) {
  return [reader, user](const IncludeRequest& request) {
    const std::string name(request.name);
    const std::string includer(request.includer);
    const esslc_include_request question{name.c_str(), includer.c_str(), request.is_angled};
    esslc_include_reply reply;
    reader(user, &question, &reply);
    if (reply.failure) throw Failure{*reply.failure};
    return std::move(reply.file);
  };
}

}  // namespace

esslc_limits esslc_limits_desktop() { return std::bit_cast<esslc_limits>(Limits{}); }

esslc_limits esslc_limits_webgl1_minimum() {
  return std::bit_cast<esslc_limits>(Limits::webgl1_minimum());
}

esslc_limits esslc_limits_webgl2_minimum() {
  return std::bit_cast<esslc_limits>(Limits::webgl2_minimum());
}

// A failure waits in the reply, since it must not unwind through the reader's C frames.
void esslc_include_provide(esslc_include_reply* reply, const char* name, const char* text,
                           size_t size) {
  reply->failure = attempt([&] { reply->file = file_of(name, text, size); });
}

esslc_options* esslc_options_create() {
  esslc_options* options = nullptr;
  attempt([&] { options = new esslc_options; });
  return options;
}

void esslc_options_destroy(esslc_options* options) { delete options; }

void esslc_options_set_profile(esslc_options* options, esslc_profile profile) {
  change(options, [&](Options& o) { o.profile = *required(Profiles::from_c(profile)); });
}

void esslc_options_set_api(esslc_options* options, esslc_api api) {
  change(options, [&](Options& o) { o.api = *required(Apis::from_c(api)); });
}

void esslc_options_set_extensions(esslc_options* options, esslc_extension_choice choice) {
  change(options,
         [&](Options& o) { o.extensions.choice = *required(ExtensionChoices::from_c(choice)); });
}

void esslc_options_add_extension(esslc_options* options, const char* name) {
  esslc_options_set_extensions(options, ESSLC_EXTENSIONS_LISTED);
  change(options, [&](Options& o) { o.extensions.list.emplace_back(required(name)); });
}

void esslc_options_set_limits(esslc_options* options, const esslc_limits* limits) {
  change(options, [&](Options& o) { o.limits = std::bit_cast<Limits>(*required(limits)); });
}

void esslc_options_set_minimum_limits(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.minimum_limits = on; });
}

void esslc_options_set_warnings_as_errors(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.warnings_as_errors = on; });
}

void esslc_options_silence_warning(esslc_options* options, const char* code) {
  change(options, [&](Options& o) { o.silenced_warnings.emplace_back(required(code)); });
}

void esslc_options_define(esslc_options* options, const char* name, const char* value) {
  change(options, [&](Options& o) { o.macros.push_back({required(name), value ? value : "1"}); });
}

void esslc_options_undefine(esslc_options* options, const char* name) {
  change(options, [&](Options& o) { o.macros.push_back({required(name), std::nullopt}); });
}

void esslc_options_add_prelude(esslc_options* options, const char* name, const char* text,
                               size_t size) {
  change(options, [&](Options& o) { o.preludes.push_back(file_of(name, text, size)); });
}

void esslc_options_add_include_folder(esslc_options* options, const char* folder) {
  change(options, [&](Options& o) { o.include_folders.emplace_back(required(folder)); });
}

void esslc_options_set_include_reader(esslc_options* options, esslc_include_reader reader,
                                      void* user) {
  change(options,
         [&](Options& o) { o.read_include = reader ? reader_that_calls(reader, user) : nullptr; });
}

void esslc_options_set_include_once(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.include_once = on; });
}

void esslc_options_set_target(esslc_options* options, esslc_target target) {
  change(options, [&](Options& o) { o.target = *required(Targets::from_c(target)); });
}

void esslc_options_set_draw_id(esslc_options* options, esslc_draw_id_mode mode) {
  change(options, [&](Options& o) { o.draw_id = *required(DrawIdModes::from_c(mode)); });
}

void esslc_options_set_draw_id_name(esslc_options* options, const char* name) {
  change(options, [&](Options& o) { o.draw_id_name = required(name); });
}

void esslc_options_set_guarded(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.guarded = on; });
}

void esslc_options_set_flip_y(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.flip_y = on; });
}

void esslc_options_set_minify(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.minify = on; });
}

void esslc_options_set_line_directives(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.line_directives = on; });
}

void esslc_options_set_reflect(esslc_options* options, bool on) {
  change(options, [&](Options& o) { o.reflect = on; });
}

void esslc_options_set_uniform_bindings(esslc_options* options, uint32_t set,
                                        uint32_t first_binding) {
  change(options, [&](Options& o) {
    o.bindings.first_uniform_binding = *required(unless_none(first_binding));
    o.bindings.uniform_set = set;
  });
}

void esslc_options_set_sampler_bindings(esslc_options* options, uint32_t set,
                                        uint32_t first_binding) {
  change(options, [&](Options& o) {
    o.bindings.sampler_set = set;
    o.bindings.first_sampler_binding = unless_none(first_binding);
  });
}

void esslc_options_set_draw_id_slot(esslc_options* options, uint32_t slot) {
  change(options, [&](Options& o) { o.bindings.draw_id_slot = unless_none(slot); });
}

void esslc_options_set_attribute_location(esslc_options* options, const char* name,
                                          uint32_t location) {
  change(options, [&](Options& o) { o.attribute_locations.push_back({required(name), location}); });
}
