// The exports behind `esslc/vite`: a run of the project library on one file that a bundler has met.

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include "translator/project/base/problem.h"
#include "translator/project/config/glob.h"
#include "translator/project/config/presets.h"
#include "translator/project/session.h"
#include "translator/tools/cli/disk.h"
#include "translator/tools/npm/wasm/channel.h"
#include "translator/tools/npm/wasm/choices.h"
#include "translator/tools/npm/wasm/diagnostics.h"

// Leaves the file's bytes in the channel, or gives the negative of an errno.
ESSLC_IMPORT("readSource") int js_read_source(const char* path);

namespace esslc::npm {
namespace {

using project::Command;
using project::FileStatus;
using project::Json;
using project::Order;

class SourceFile final : public project::InputFile {
 public:
  SourceFile(std::string text, FileStatus status) : text_(std::move(text)), status_(status) {
    status_.size = text_.size();
  }

  FileStatus status() const override { return status_; }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = text_.copy(buffer.data(), buffer.size(), position_);
    position_ += count;
    return count;
  }

 private:
  std::string text_;
  FileStatus status_;
  std::size_t position_ = 0;
};

// The disk, read only. The plug-in supplies each file's text, and so learns what to watch.
class BundlerFiles final : public project::FileSystem {
 public:
  project::PathStyle path_style() const override { return disk_->path_style(); }
  std::string current_folder() override { return disk_->current_folder(); }
  std::optional<FileStatus> status(const std::string& path) override { return disk_->status(path); }

  std::optional<std::string> link_target(const std::string& path) override {
    return disk_->link_target(path);
  }

  void list(const std::string& folder, NameFilter is_wanted, const EntryVisitor& visit) override {
    disk_->list(folder, is_wanted, visit);
  }

  std::unique_ptr<project::InputFile> open(const std::string& path) override {
    const int result = js_read_source(path.c_str());
    if (result < 0) throw std::system_error(-result, std::generic_category());
    return std::make_unique<SourceFile>(receive(), status(path).value_or(FileStatus()));
  }

  std::unique_ptr<project::OutputFile> create(const std::string&) override { refuse(); }
  void touch(const std::string&) override { refuse(); }
  void remove(const std::string&) override { refuse(); }

 private:
  [[noreturn]] static void refuse() {
    throw std::system_error(std::make_error_code(std::errc::read_only_file_system));
  }

  std::unique_ptr<FileSystem> disk_ = cli::make_disk();
};

// Each diagnostic, with its rendering.
class Collector final : public project::Report {
 public:
  void add(Diagnostic diagnostic) {
    reword_for_npm(diagnostic);
    list.emplace_back(project::diagnostic_json(diagnostic))["text"] = render(diagnostic);
  }

  void file(std::string_view, bool, Diagnostics diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics) add(diagnostic);
  }

  void program(const project::Job&, bool ok, Diagnostics diagnostics) override {
    file({}, ok, diagnostics);
  }

  Json list = Json::array();
};

// Paths among the options start from `base`.
void read_options(Value object, const project::Files& files, const std::string& base,
                  Order& order) {
  project::Layer& layer = order.layer;
  const auto folder = [&](std::string_view path) {
    return files.tidy_folder(files.join(base, path));
  };
  const auto read_config = [&](Value v) {
    order.finds_config = !v.is_boolean() || flag_of(v);
    if (!v.is_boolean()) order.config_file = files.join(base, text_of(v));
  };
  layer.include_root = base;
  std::vector<Key> keys = shared_keys(layer, order.translation.emplace());
  keys.insert(
      keys.end(),
      {{"config", read_config},
       {"preset", [&](Value v) { layer.preset = project::parse_preset(files, text_of(v), base); }},
       {"link", [&](Value v) { order.links = flag_of(v); }},
       {"includeFolders",
        each([&](Value v) { layer.include_folders.push_back(folder(text_of(v))); })},
       // The names that vite-plugin-glsl gives them.
       {"root", [&](Value v) { layer.include_root = folder("./" + text_of(v)); }},
       {"defaultExtension", [&](Value v) { layer.include_suffixes = {'.' + text_of(v)}; }},
       {"removeDuplicatedImports", [&](Value v) { layer.include_once = flag_of(v); }},
       // The rest are for src/vite.ts to act on.
       {"importKeywords", each(text_of)},
       {"onComplete", [](Value) { project::fail_usage("expected a function"); }}});
  for (const std::string_view name :
       {"check", "reflect", "program", "watch", "warnDuplicatedImports"}) {
    keys.push_back({name, flag_of});
  }
  for (const std::string_view name : {"include", "exclude"}) keys.push_back({name, each(text_of)});
  read_object(object, keys);
}

// Receives the command, the path, the project's root, the likely preset and the options.
Order receive_order(const project::Files& files) {
  constexpr std::array<std::string_view, 4> names{"check", "translate", "reflect", "bundle"};
  constexpr std::array commands{Command::check, Command::translate, Command::reflect,
                                Command::bundle};
  Order order{.command = commands[project::choose("command", receive(), names)]};
  order.paths = {receive()};
  order.paths_are_imported = true;
  order.prints = order.command != Command::check;
  const std::string base = files.tidy_folder(receive());
  order.likely_preset = receive();
  const Json options = parse_json(receive());
  read_options(options, files, base, order);
  const bool translates = order.command != Command::check && options.contains("target");
  if (!translates && order.command != Command::bundle) order.translation.reset();
  return order;
}

}  // namespace

// Sends the diagnostics, and then each piece of what the command would print. With an empty path
// it only reads the options.
ESSLC_EXPORT("runForBundler") void esslc_npm_run_for_bundler() {
  static project::Cache cache;  // src/project.ts drops the instance when a file changes
  BundlerFiles disk;
  Collector report;
  std::vector<std::string> printed;
  const auto failure = project::failure_of([&] {
    const Order order = receive_order(project::Files(disk));
    if (order.paths[0].empty()) return;
    project::run(order, {.file_system = disk,
                         .report = report,
                         .standard_output = [&](std::string_view s) { printed.emplace_back(s); },
                         .cache = &cache});
  });
  if (failure) report.add(*failure);
  send(project::dump(report.list));
  for (const std::string& piece : printed) send_bytes(piece);
}

// Receives a glob and a path.
ESSLC_EXPORT("globMatches") bool esslc_npm_glob_matches() {
  const std::string pattern = receive();
  const std::string path = receive();
  bool matches = false;
  if (const auto failure =
          project::failure_of([&] { matches = project::Glob(pattern).matches(path); })) {
    send(failure->message);
  }
  return matches;
}

}  // namespace esslc::npm
