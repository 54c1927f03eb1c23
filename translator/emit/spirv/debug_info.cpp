#include "translator/emit/spirv/debug_info.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "translator/base/characters.h"
#include "translator/emit/spirv/builder.h"
#include "translator/rules/bridge.h"
#include "translator/target/file_names.h"

namespace esslc::spirv {
namespace {

constexpr std::size_t header_words = 5;
constexpr std::size_t id_bound_position = 3;

// SPIR-V's strings are UTF-8 and end at a zero, while a comment may hold any bytes.
std::string as_literal(const std::string& text) {
  std::string literal;
  for (std::size_t i = 0; i < text.size();) {
    const std::string_view character(&text[i], end_of_character(&text[i]));
    literal += code_point_of(character).value_or(0) != 0 ? character : "?";
    i += character.size();
  }
  return literal;
}

// With its line continuations, and as far down as it lies in its page, so that line numbers hold.
std::string text_of_file(const Sources& sources, Sources::Range file) {
  std::string text(sources.line_of(Location{file.begin}).number - 1, '\n');
  const std::span<const std::uint32_t> splices = sources.splices_in(file);
  // A line continuation at the very start has already moved the first character down.
  text.resize(text.size() - static_cast<std::size_t>(std::ranges::count(splices, file.begin)));
  std::uint32_t copied = file.begin;
  for (const std::uint32_t splice : splices) {
    text.append(sources.characters() + copied, splice - copied).append("\\\n");
    copied = splice;
  }
  return text.append(sources.characters() + copied, file.end - copied);
}

class DebugInfoWriter {
 public:
  DebugInfoWriter(std::span<const Word> module, const Options& options, const Sources& sources)
      : module_(module),
        options_(options),
        sources_(sources),
        id_bound_(module[id_bound_position]) {}

  std::string run(std::string_view shader_name) && {
    head_.append(module_.first(header_words));
    for (std::span<const Word> rest = module_.subspan(header_words); !rest.empty();) {
      const std::span<const Word> instruction = rest.first(rest[0] >> 16U);
      rest = rest.subspan(instruction.size());
      take(instruction);
    }
    for (const SourceFile& file : files_) add_file(file, shader_name);
    if (files_.empty() && !options_.minify) head_.append(source_);
    if (id_bound_ > most_ids) throw OverLimit{"values", most_ids};
    head_.words()[id_bound_position] = id_bound_;

    std::string bytes;
    for (const std::span<const Word> words : {head_.words(), tail_.words()}) {
      bytes.append(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    }
    return bytes;
  }

 private:
  struct SourceFile {
    Id id;
    Location inside;
  };

  void take(std::span<const Word> instruction) {
    switch (static_cast<Opcode>(instruction[0] & 0xFFFFU)) {
      case Opcode::Source: source_ = instruction; return;
      case Opcode::Line: return mark(Location{instruction[2]});
      case Opcode::ModuleProcessed: return;
      case Opcode::SourceExtension:
      case Opcode::Name:
      case Opcode::MemberName:
        if (options_.minify) return;
        break;
      // An OpLine holds to the end of its block.
      case Opcode::Label:
      case Opcode::FunctionEnd: line_ = {}; break;
      default: break;
    }
    (source_.empty() ? head_ : tail_).append(instruction);
  }

  void mark(Location location) {
    const Sources::Line line = sources_.line_of(location);
    if (std::exchange(line_, line) == line) return;
    if (location == Location::none) return tail_.add(Opcode::NoLine);
    Id& file = ids_[line.file];
    if (file == Id::none) {
      file = Id{id_bound_++};
      files_.push_back({file, location});
    }
    tail_.add(Opcode::Line, file, line.number, 0);
  }

  void add_file(const SourceFile& file, std::string_view shader_name) {
    const std::string name = portable_name(sources_.file_name(file.inside), shader_name);
    head_.add_text(Opcode::String, as_literal(name), {}, file.id);
    const std::string text =
        as_literal(text_of_file(sources_, sources_.range_of_file(file.inside)));
    std::string_view rest = text;
    head_.add_text(Opcode::Source, take_piece(rest), {}, source_[1], source_[2], file.id);
    while (!rest.empty()) head_.add_text(Opcode::SourceContinued, take_piece(rest), {});
  }

  // As many whole characters as one instruction can hold.
  static std::string_view take_piece(std::string_view& text) {
    constexpr std::size_t most_bytes = 0xFFF0 * sizeof(Word);
    const std::string_view piece = clipped(text, most_bytes);
    text.remove_prefix(piece.size());
    return piece;
  }

  std::span<const Word> module_;
  const Options& options_;
  const Sources& sources_;
  Word id_bound_;
  Section head_;                  // what comes before the module's one OpSource
  std::span<const Word> source_;  // that instruction: its language and version
  Section tail_;
  Sources::Line line_;
  std::vector<SourceFile> files_;
  std::unordered_map<std::string_view, Id> ids_;  // by name
};

}  // namespace

void finish_debug_info(Result& result, std::string_view shader_name, const Options& options,
                       const Sources& sources, Diagnostics& diagnostics) {
  if ((!options.minify && !options.line_directives) || result.words().empty()) return;
  try {
    result.output = DebugInfoWriter(result.words(), options, sources).run(shader_name);
  } catch (const OverLimit& over) {
    result.output.clear();
    diagnostics.abandon(rules::spirv_limit, Location::none, over.limit, over.what);
  }
}

}  // namespace esslc::spirv
