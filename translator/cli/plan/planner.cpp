#include "translator/cli/plan/planner.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "translator/cli/base/files.h"
#include "translator/cli/base/paths.h"
#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"
#include "translator/cli/containers/stage_words.h"
#include "translator/cli/plan/folders.h"
#include "translator/cli/plan/pairing.h"

namespace esslc::cli {
namespace {

bool is_container(std::string_view path) { return is_page(path) || is_module(path); }

bool has_shader_suffix(std::string_view path) {
  return has_suffix(path, ".glsl") || has_suffix(path, ".essl") || is_container(path);
}

// A module's own name counts only for a whole shader: begin_vertex.glsl.js holds a part of one.
std::optional<Stage> stage_of(const InlineShader& shader, const Shader& container) {
  if (shader.stage) return shader.stage;
  if (container.settings->stage || !mentions_main(shader.text)) return container.settings->stage;
  const auto named =
      stage_in_name(std::string_view(container.path).substr(0, container.path.rfind('.')));
  return named ? std::optional(named->stage) : std::nullopt;
}

// The other stage of each shader in a container: the one whose label matches, or the only one.
std::vector<std::optional<std::size_t>> pair_up(const std::vector<Shader>& shaders) {
  std::vector<std::optional<std::size_t>> partners(shaders.size());
  std::unordered_map<std::string, std::size_t> waiting;
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    const auto word = find_stage_word(shaders[i].label);
    if (!is_linkable(shaders[i].stage) || (!word && shaders.size() > 2)) continue;
    const std::string key = shaders.size() > 2 ? word->rest : "";
    const std::size_t first = waiting.try_emplace(key, i).first->second;
    if (partners[first] || shaders[first].stage == shaders[i].stage) continue;
    partners[first] = i;
    partners[i] = first;
  }
  return partners;
}

class Planner {
 public:
  Planner(const Request& request, Projects& projects, JobSink& sink)
      : request_(request),
        projects_(projects),
        sink_(sink),
        pairing_(request, projects, folders_) {}

  void run() {
    std::vector<Root> roots;
    for (const std::string& path : request_.paths) add_root(path, roots);
    if (request_.paths_are_changes) add_root(".", roots);
    if (request_.out_folder) out_folder_ = absolute(*request_.out_folder);
    for (const Root& root : roots) {
      if (root.kind == FileKind::folder) {
        search(root.path);
      } else {
        visit(root.path, Origin::named);
      }
    }
  }

 private:
  struct Root {
    std::string path;
    FileKind kind;
  };

  struct Selection {
    Origin origin;
    std::string_view folder;  // that was searched
  };

  template <typename Action>
  void reporting_failure(Origin origin, const Action& action) {
    try {
      action();
    } catch (Failure& failure) {
      sink_.take_problem(std::move(failure.diagnostic), origin);
    }
  }

  void add_root(const std::string& given, std::vector<Root>& roots) {
    const bool is_stdin = given == "-";
    const auto status = is_stdin ? FileStatus() : status_of_file(given);
    if (!status) {
      // A change may be a deletion.
      if (!request_.paths_are_changes) {
        reporting_failure(Origin::named, [&] { fail_to_read(given); });
      }
      return;
    }
    if (status->kind == FileKind::folder) {
      if (request_.command == Command::preprocess) {
        fail_usage("preprocess takes a file, not a folder");
      }
      std::string folder = tidy_folder(given);
      if (named_.insert(absolute(folder)).second) {
        roots.push_back({std::move(folder), status->kind});
      }
      return;
    }
    std::string path = is_stdin ? request_.stdin_name : tidy(given);
    if (request_.paths_are_changes && (projects_.excludes(path) || !is_shader(path))) return;
    if (!named_.insert(absolute(path)).second) return;
    // What comes through a pipe can be read only once.
    if (status->kind == FileKind::other) {
      piped_[absolute(path)] = std::make_shared<const std::string>(read_file(given));
    }
    roots.push_back({std::move(path), status->kind});
  }

  bool is_shader(const std::string& path) {
    return stage_in_name(path) || has_shader_suffix(path) || pairing_.declared_stage(path) ||
           (!request_.layer.stage && projects_.settings_for(path).stage);
  }

  bool is_named(const std::string& path) const {
    return named_.size() > 1 && named_.contains(absolute(path));
  }

  void search(const std::string& root) {
    const auto enters = [this](const std::string& folder) {
      // A folder is excluded by the project around it, whatever its own esslc.toml says.
      return !is_named(folder) && !projects_.excludes(folder.substr(0, folder.size() - 1)) &&
             (out_folder_.empty() || absolute(folder) != out_folder_);
    };
    const auto file = [this](const std::string& path, std::optional<Stage> stage) {
      if ((stage || is_shader(path)) && !is_named(path) && !projects_.excludes(path) &&
          !is_earlier_output(path)) {
        visit(path, Origin::searched);
      }
    };
    const auto unreadable = [this](const std::string& folder) {
      reporting_failure(Origin::searched, [&] { fail_to_read(folder); });
    };
    searched_folder_ = root;
    folders_.walk(root, {enters, file, unreadable});
  }

  // sky.vert.glsl beside sky.vert, when outputs are written among their inputs.
  bool is_earlier_output(const std::string& path) const {
    constexpr std::string_view suffix = ".glsl";
    return !out_folder_.empty() && path.ends_with(suffix) &&
           absolute(searched_folder_) == out_folder_ &&
           is_regular_file(path.substr(0, path.size() - suffix.size()));
  }

  // Whether the run would come to this shader even if it were no program's other stage.
  Selection selection_of(const std::string& path, const Shader& partner) const {
    const bool is_in_search =
        partner.origin == Origin::searched && path.starts_with(searched_folder_);
    if (is_in_search && named_.size() == 1 && !contains(path, "../")) {
      return {Origin::searched, searched_folder_};
    }
    const std::string whole = absolute(path);
    if (named_.contains(whole)) return {Origin::named};
    for (std::string_view folder = folder_of(whole); !folder.empty();
         folder = folder_of(folder.substr(0, folder.size() - 1))) {
      const auto found = named_.find(std::string(folder));
      if (found != named_.end()) return {Origin::searched, *found};
    }
    return {Origin::partner};
  }

  Shader make_shader(const std::string& path, Selection selection) {
    Shader shader{
        .path = path, .settings = &projects_.settings_for(path), .origin = selection.origin};
    if (request_.command == Command::translate && selection.origin != Origin::partner) {
      shader.output_name = output_name(path, selection);
    }
    if (!piped_.empty()) {
      if (const auto found = piped_.find(absolute(path)); found != piped_.end()) {
        shader.text = found->second;
      }
    }
    return shader;
  }

  std::string output_name(const std::string& path, Selection selection) const {
    if (request_.base_folder) {
      std::string name = relative(path, *request_.base_folder);
      if (name.starts_with("../")) fail(Problem::usage, path, "it lies outside --base-dir");
      return name;
    }
    if (selection.origin == Origin::searched) return relative(path, selection.folder);
    return path == "<stdin>" ? "stdin" : std::string(file_name(path));
  }

  void visit(const std::string& path, Origin origin) {
    Shader shader = make_shader(path, {origin, searched_folder_});
    if (is_container(path)) return visit_container(shader);

    shader.stage = shader.settings->stage;
    if (!shader.stage) shader.stage = pairing_.declared_stage(path);
    shader.stage_is_fixed = shader.stage.has_value();
    if (const auto named = shader.stage ? std::nullopt : stage_in_name(path)) {
      shader.stage = named->stage;
    }
    const auto programs =
        links(shader) ? pairing_.programs_of(path, *shader.stage) : std::vector<Program>();
    if (programs.empty()) return emit_alone(std::move(shader));
    for (const Program& program : programs) visit_program(shader, program, programs.size() > 1);
  }

  bool links(const Shader& shader) const {
    return request_.links && request_.command != Command::preprocess && is_linkable(shader.stage);
  }

  // The program is made at the first of its stages that the run visits, and forgotten at the last.
  void visit_program(const Shader& own, const Program& program, bool own_is_shared) {
    std::string key;
    for (const ProgramStage& member : program) key.append(absolute(member.path)).push_back('\0');
    if (const auto made = visits_left_.find(key); made != visits_left_.end()) {
      if (--made->second == 0) visits_left_.erase(made);
      return;
    }
    std::vector<Shader> shaders;
    shaders.reserve(program.size());
    for (const auto& [stage, path] : program) {
      const bool is_own = stage == own.stage;
      Shader& shader =
          shaders.emplace_back(is_own ? own : make_shader(path, selection_of(path, own)));
      shader.stage = stage;
      if (!is_own && shader.origin != Origin::partner) ++visits_left_[key];
      if (is_own ? own_is_shared : pairing_.is_shared(path, stage)) share(shader, program);
    }
    emit_program(std::move(shaders));
  }

  // A stage that serves several programs gets an output for each: quad.vert+blur.frag.
  static void share(Shader& shader, const Program& program) {
    shader.is_shared = true;
    if (shader.output_name.empty()) return;
    for (const ProgramStage& partner : program) {
      if (partner.stage == shader.stage) continue;
      std::string way = relative(partner.path, folder_of(shader.path));
      while (way.starts_with("../")) way.erase(0, 3);
      std::ranges::replace(way, '/', '+');
      shader.output_name += '+' + way;
    }
  }

  void visit_container(const Shader& container) {
    std::vector<Shader> shaders;
    reporting_failure(container.origin, [&] { shaders = unpack(container); });
    const auto partners = pair_up(shaders);
    for (std::size_t i = 0; i < shaders.size(); ++i) {
      if (!partners[i] || !links(shaders[i])) {
        emit_alone(shaders[i]);
      } else if (*partners[i] > i) {
        const auto [first, last] = shaders[i].stage == Stage::vertex ? std::pair(i, *partners[i])
                                                                     : std::pair(*partners[i], i);
        emit_program({shaders[first], shaders[last]});
      }
    }
  }

  std::vector<Shader> unpack(const Shader& container) {
    const std::string whole = container.text ? *container.text : read_file(container.path);
    const std::vector<InlineShader> found = shaders_in(container.path, whole);
    std::vector<Shader> shaders;
    for (const InlineShader& inline_shader : found) {
      if (inline_shader.is_computed) {
        report_computed(container, inline_shader.place);
        continue;
      }
      Shader& shader = shaders.emplace_back(container);
      shader.text = std::make_shared<const std::string>(inline_shader.text);
      shader.place = inline_shader.place;
      shader.stage = stage_of(inline_shader, container);
      shader.stage_is_fixed = shader.stage.has_value();
      shader.label = inline_shader.label;
      if (shader.label.empty() && found.size() > 1) shader.label = std::to_string(shaders.size());
      if (!shader.label.empty()) shader.output_name += '.' + as_identifier(shader.label);
    }
    return shaders;
  }

  void report_computed(const Shader& container, TextPlace place) {
    Diagnostic problem = describe(Problem::not_checked, container.path,
                                  "not checked: `${...}` makes the text only when the module runs",
                                  "add the file to `exclude` in esslc.toml");
    problem.position.line = place.line;
    problem.position.column = place.column;
    sink_.take_problem(std::move(problem), container.origin);
  }

  void emit_alone(Shader shader) {
    Job job{.settings = shader.settings};
    job.shaders.push_back(std::move(shader));
    sink_.take(std::move(job));
  }

  void emit_program(std::vector<Shader> shaders) {
    std::vector<std::string_view> paths;
    for (Shader& shader : shaders) {
      shader.stage_is_fixed = true;
      paths.emplace_back(shader.path);
    }
    const Settings& settings = projects_.settings_for(paths);
    sink_.take({.shaders = std::move(shaders), .settings = &settings});
  }

  const Request& request_;
  Projects& projects_;
  JobSink& sink_;
  Folders folders_;
  Pairing pairing_;
  std::string searched_folder_;

  // These hold absolute paths.
  std::string out_folder_;
  std::unordered_set<std::string> named_;
  std::unordered_map<std::string, std::shared_ptr<const std::string>> piped_;
  std::unordered_map<std::string, int> visits_left_;
};

}  // namespace

void plan(const Request& request, Projects& projects, JobSink& sink) {
  Planner(request, projects, sink).run();
}

}  // namespace esslc::cli
