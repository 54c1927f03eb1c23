#include "translator/bridge/foreign/text.h"

#include <optional>

#include "translator/emit/glsl/line_marker.h"
#include "translator/target/text.h"

namespace esslc::foreign {
namespace {

// Whether two tokens that end and start with these characters could be read as one.
bool could_join(char last, char first) {
  if (is_name_character(last)) return is_name_character(first) || (is_digit(last) && first == '.');
  const auto is_in = [](char c, std::string_view set) { return set.find(c) != set.npos; };
  return (last == first && is_in(last, "+-&|^<>")) || (last == '.' && is_name_character(first)) ||
         (first == '=' && is_in(last, "+-*/%<>&|^=!"));
}

class TextWriter {
 public:
  TextWriter(const Rewrite& rewrite, const Options& options, const Sources& sources)
      : rewrite_(rewrite),
        shader_(rewrite.shader),
        options_(options),
        body_(arena_, shader_.size() * 4, options.minify) {
    if (options.line_directives) {
      marker_.emplace(sources, Dialect{shader_.version, shader_.is_es}, location_of_main());
    }
  }

  std::string run() && {
    for (std::size_t index = 1; index < shader_.size(); ++index) {
      options_.minify ? write_tight(index) : write_as_laid_out(index);
    }
    if (body_.size() != 0) body_.put('\n');
    body_.put(rewrite_.tail());

    Text head(arena_, 64, options_.minify);
    head.put(rewrite_.spelling(0) + '\n');
    if (marker_) marker_->write_legend(head);
    return std::string(head.view()).append(body_.view());
  }

 private:
  void write_as_laid_out(std::size_t index) {
    // The first line end is that of #version.
    std::string_view space = shader_.space_before(index).substr(index == 1 ? 1 : 0);
    const std::size_t indent = space.rfind('\n') + 1;
    body_.put(space.substr(0, indent));
    space.remove_prefix(indent);
    const std::string_view lines = rewrite_.lines_before(index);
    if (!lines.empty()) {
      body_.break_line();
      body_.put(lines);
    }
    if (starts_line(index) || !lines.empty()) mark(index);
    body_.put(space);
    body_.put(rewrite_.spelling(index));
  }

  void write_tight(std::size_t index) {
    for (std::string_view lines = rewrite_.lines_before(index); !lines.empty();) {
      const std::string_view line = lines.substr(0, lines.find('\n'));
      lines.remove_prefix(line.size() + 1);
      if (!line.starts_with("//")) put_tight(line, true);
    }
    const std::string spelling = rewrite_.spelling(index);
    if (spelling.empty()) return;
    if (starts_line(index)) mark(index);
    put_tight(spelling, !shader_.space_before(index).empty());
  }

  void put_tight(std::string_view piece, bool follows_space) {
    const bool is_directive = piece.starts_with('#');
    if (is_directive) body_.break_line();
    if (follows_space && body_.size() != 0 && could_join(body_.view().back(), piece.front())) {
      body_.put(' ');
    }
    body_.put(piece);
    if (is_directive) body_.put('\n');
  }

  bool starts_line(std::size_t index) const {
    return shader_.space_before(index).find('\n') != std::string_view::npos;
  }

  void mark(std::size_t index) {
    if (marker_) marker_->mark(body_, shader_.location(index));
  }

  Location location_of_main() const {
    const Declaration* main = rewrite_.declarations.find_global("main");
    return shader_.location(main == nullptr ? 0 : main->name);
  }

  const Rewrite& rewrite_;
  const Shader& shader_;
  const Options& options_;
  Arena arena_;
  Text body_;
  std::optional<glsl::LineMarker> marker_;
};

}  // namespace

std::string write_text(const Rewrite& rewrite, const Options& options, const Sources& sources) {
  return TextWriter(rewrite, options, sources).run();
}

}  // namespace esslc::foreign
