#include "translator/project/work/relocation.h"

#include <map>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/config/settings.h"
#include "translator/project/containers/containers.h"

namespace esslc::project {
namespace {

std::string private_name(const Job& job, std::size_t index) {
  return fmt::format("{}#{}", job.shaders[index].path, index);
}

}  // namespace

void name_source(Source& source, const Job& job, std::size_t index, std::string& name) {
  const Embedding& embedding = *job.shaders[index].embedding;
  if (embedding.kind == Embedding::Kind::file) return;
  const auto origin =
      job.settings->options.line_directives ? embedding.text.verbatim_origin() : std::nullopt;
  if (!origin) {
    source.name = name = private_name(job, index);
    return;
  }
  const Position start = origin->position();
  source.first_line = start.line;
  source.first_column = start.column;
}

void relocate(std::vector<Diagnostic>& diagnostics, const Job& job,
              const Worker::Context& context) {
  std::map<std::string, MappedText> chunks;
  const auto move = [&](Position& position) {
    for (std::size_t i = 0; i < job.shaders.size(); ++i) {
      const Shader& shader = job.shaders[i];
      if (!shader.embedding) continue;
      if (position.file == shader.path) return;
      if (position.file != private_name(job, i)) continue;
      const Embedding& embedding = *shader.embedding;
      const bool has_place = position.line != 0 && embedding.text.size() != 0;
      position = has_place ? embedding.text.relocate(position) : embedding.home.position();
      return;
    }
    if (position.line == 0 || !is_shader_module(position.file)) return;
    const auto [chunk, is_new] = chunks.try_emplace(position.file);
    if (is_new) {
      failure_of(
          [&, &text = chunk->second] { text = chunk_in(position.file, context.files).text; });
    }
    if (chunk->second.size() != 0) position = chunk->second.relocate(position);
  };
  for (Diagnostic& diagnostic : diagnostics) {
    move(diagnostic.position);
    for (Note& note : diagnostic.notes) move(note.position);
  }
}

}  // namespace esslc::project
