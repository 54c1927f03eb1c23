#include "translator/front/preprocess/preprocessor.h"

#include "translator/front/preprocess/reader.h"
#include "translator/front/preprocess/text.h"

namespace esslc {

void Preprocessor::add_names(NameTable& names) {
  std::uint8_t word = 0;
  for (const std::string_view spelling : pp::word_spellings) {
    names[names.intern(spelling)].directive = ++word;
  }
  pp::MacroTable::add_names(names);
}

Preprocessor::Preprocessor(NameTable& names, Sources& sources)
    : reader_(std::make_unique<pp::Reader>(names, sources)) {}

Preprocessor::~Preprocessor() = default;

Device& Preprocessor::device() { return reader_->device(); }

Preprocessed Preprocessor::run(const Source& source, const Options& options,
                               Diagnostics& diagnostics, int implied_version) {
  return reader_->run({source, options, diagnostics, nullptr, implied_version});
}

Preprocessed Preprocessor::run_to_text(const Source& source, const Options& options,
                                       Diagnostics& diagnostics, std::string& out,
                                       const TextOptions& text_options) {
  const Preprocessed shader = reader_->run({source, options, diagnostics, &text_options});
  pp::write_text(*reader_, out, text_options.tokens);
  return shader;
}

std::vector<std::string> Preprocessor::includes() const { return reader_->included(); }

}  // namespace esslc
