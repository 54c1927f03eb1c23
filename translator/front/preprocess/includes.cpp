#include "translator/front/preprocess/includes.h"

#include "translator/front/preprocess/include_folders.h"

namespace esslc::pp {
namespace {

constexpr std::size_t max_source_size = max_source_mebibytes << 20;

// Empty for UTF-8. Without a byte order mark, the zeros in the first characters tell.
std::string_view wide_encoding_of(std::string_view text) {
  using namespace std::string_view_literals;
  if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "UTF-16";
  if (text.size() < 4) return {};
  const auto is_zero = [&](std::size_t index) { return text[index] == '\0'; };
  const bool alternates =
      is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) && is_zero(0) != is_zero(1);
  return alternates ? "UTF-16" : "";
}

}  // namespace

void Includes::clear() {
  // Not `clear`, which would wipe all the buckets that the largest shader so far has needed.
  entries_ = decltype(entries_)();
  requests_ = decltype(requests_)();
  included_.clear();
  loaded_size_ = directive_count_ = 0;
}

Includes::Entry* Includes::find(const IncludeName& name, Location directive) {
  const std::string_view includer = context_.sources.file_name(directive);
  const auto [request, is_new] = requests_.try_emplace(
      fmt::format("{}{}\n{}", name.is_angled() ? '<' : '"', name.name, includer));
  if (is_new) request->second = read(name.request_from(includer));
  return request->second;
}

Diagnostics::Report Includes::report_missing(const IncludeName& name) const {
  const auto location = static_cast<Location>(name.spelling.data() - context_.sources.characters());
  const auto report = context_.diagnostics->report(rules::include_not_found, location, name.name);
  if (!context_.options->read_include) {
    report.help("the library reads only what lies inside `Options::include_folders`");
  }
  return report;
}

void Includes::finish_directive(const Token& directive, const Token* rest) {
  context_.expect_line_end(rest[rest->kind == TokenKind::semicolon ? 1 : 0]);
  if (++directive_count_ > max_includes) {
    context_.diagnostics->abandon(rules::too_many_includes, directive.location, max_includes);
  }
}

void Includes::check_depth(const Token& directive, std::size_t depth) const {
  if (depth <= max_include_depth) return;
  context_.report(rules::includes_too_deep, directive, max_include_depth)
      .help("if a file includes itself, start it with `#pragma once`");
  throw Abandoned{};
}

Includes::Entry* Includes::read(const IncludeRequest& request) {
  const Options& options = *context_.options;
  if (options.read_include) {
    std::optional<File> file = options.read_include(request);
    return file ? keep(std::move(*file)) : nullptr;
  }

  std::optional<std::string> path = find_in_folders(request, options.include_folders);
  if (!path) return nullptr;
  if (const auto known = entries_.find(*path); known != entries_.end()) return &known->second;
  // One byte more shows that a file is past the limit.
  std::optional<std::string> text = read_at_most(*path, max_source_size + 1);
  return text ? keep({std::move(*path), std::move(*text)}) : nullptr;
}

Includes::Entry* Includes::keep(File file) {
  const auto [entry, is_new] = entries_.try_emplace(file.name);
  if (is_new) entry->second.file = std::move(file);
  return &entry->second;
}

Includes::Entry* Includes::entry_of_root(std::string_view name) {
  const Options& options = *context_.options;
  const bool is_on_disk = !options.read_include && !options.include_folders.empty();
  return keep({is_on_disk ? normal_path(name) : std::string(name), {}});
}

void Includes::note_inclusion(Entry& entry) {
  if (!entry.is_included) included_.push_back(entry.file.name);
  entry.is_included = true;
}

bool Includes::can_load(std::string_view text) const {
  return text.size() <= max_source_size - loaded_size_ && wide_encoding_of(text).empty();
}

Sources::Range Includes::load(std::string_view text, const Sources::Origin& origin) {
  if (can_load(text)) {
    loaded_size_ += text.size();
    return context_.sources.add_file(text, origin);
  }
  const Location start{context_.sources.add_file({}, origin).begin};
  const std::string_view encoding = wide_encoding_of(text);
  if (!encoding.empty()) context_.diagnostics->abandon(rules::wide_encoding, start, encoding);
  context_.diagnostics->abandon(rules::source_too_large, start, max_source_mebibytes);
}

Sources::Range Includes::load_root(std::string_view text, const Sources::Origin& origin) {
  if (context_.options->include_once) entry_of_root(origin.name)->is_once = true;
  return load(text, origin);
}

}  // namespace esslc::pp
