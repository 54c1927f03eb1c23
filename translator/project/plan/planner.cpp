#include "translator/project/plan/planner.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "translator/project/base/problem.h"
#include "translator/project/base/record_file.h"
#include "translator/project/base/text.h"
#include "translator/project/config/glob.h"
#include "translator/project/containers/containers.h"
#include "translator/project/plan/earlier_outputs.h"
#include "translator/project/plan/inline_jobs.h"
#include "translator/project/plan/pairing.h"

namespace esslc::project {
namespace {

// A search takes any other script or component only for a check.
bool has_shader_suffix(std::string_view path) {
  return has_suffix(path, ".glsl") || has_suffix(path, ".essl") || is_page(path) ||
         is_shader_module(path);
}

class Planner {
 public:
  Planner(const Order& order, Projects& projects, Folders& folders, JobSink& sink)
      : order_(order),
        files_(folders.files()),
        projects_(projects),
        folders_(folders),
        sink_(sink),
        pairing_(order, projects, folders,
                 [this](const std::string& path) { return is_left_out(path); }),
        earlier_outputs_(files_),
        modules_(files_) {}

  void run(const std::function<std::unique_ptr<InputFile>()>& open_standard_input) {
    for (const auto& [vertex, fragment] : order_.programs) {
      given_programs_.insert(key_of({{Stage::vertex, vertex}, {Stage::fragment, fragment}}));
    }
    for (const std::string& path : order_.paths) {
      if (path == "-") {
        add_pipe(order_.stdin_name, path, *open_standard_input());
        files_.note_input(order_.stdin_name);
      } else {
        add_root(path);
      }
    }
    if (order_.paths_are_changes) add_once(files_.tidy_folder("."), FileKind::folder);
    for (const Root& root : roots_) sink_.take_root(files_.absolute(root.path), root.kind);
    for (const Root& root : roots_) {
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

  void add_root(const std::string& given) {
    const auto status = files_.status(given);
    if (!status) {
      if (order_.paths_are_changes) return;  // a change may be a deletion
      auto failure = failure_of([&] { files_.read(given); });
      if (failure && Glob::is_pattern(given)) {
        failure->help = "only a shell expands patterns; name the folder, and esslc searches it";
      }
      if (failure) sink_.take_problem(*failure, Origin::named);
    } else if (status->kind == FileKind::folder) {
      if (order_.command == Command::preprocess) {
        fail_usage("preprocess takes a file, not a folder");
      }
      if (order_.paths_are_changes) return;  // the search of the current folder comes to it
      add_once(files_.tidy_folder(given), status->kind);
    } else if (status->kind == FileKind::regular) {
      add_once(files_.tidy(given), status->kind);
    } else if (!named_.contains(files_.absolute(files_.tidy(given)))) {
      add_pipe(files_.tidy(given), given,
               *reading(given, [&] { return files_.system().open(given); }));
    }
  }

  // What comes through a pipe can be read only once, so its text is kept.
  void add_pipe(const std::string& path, const std::string& given, InputFile& pipe) {
    if (!add_once(path, FileKind::other)) return;
    piped_[files_.absolute(path)] =
        std::make_shared<const std::string>(FileReader().read(files_, given, pipe));
  }

  bool add_once(const std::string& path, FileKind kind) {
    if (kind != FileKind::folder && (order_.paths_are_changes || checks_imports()) &&
        projects_.excludes(path)) {
      return false;
    }
    if (kind != FileKind::folder && order_.paths_are_changes && !is_shader(path)) return false;
    if (!named_.insert(files_.absolute(path)).second) return false;
    roots_.push_back({path, kind});
    return true;
  }

  bool is_shader(const std::string& path) {
    return stage_in_name(path) || has_shader_suffix(path) ||
           (order_.command == Command::check && is_container(path)) ||
           pairing_.declared_stage(path) || pairing_.holds_both_stages(path) ||
           (!order_.layer.stage && projects_.settings_for(path).stage);
  }

  bool checks_imports() const {
    return order_.paths_are_imported && order_.command == Command::check;
  }

  bool is_named(const std::string& path) const {
    return named_.size() > 1 && named_.contains(files_.absolute(path));
  }

  void search(const std::string& root) {
    const auto enters = [this](const std::string& folder) {
      // A folder is excluded by the project around it, whatever its own esslc.toml says.
      if (is_named(folder) || projects_.excludes(folder.substr(0, folder.size() - 1))) return false;
      if (!order_.writes_shaders()) return true;
      if (order_.to.folder && are_one_file(folder, *order_.to.folder)) return false;
      earlier_outputs_.learn_from(folder + std::string(record_file_name));
      return true;
    };
    const auto file = [this](const std::string& path, std::optional<Stage> stage) {
      if ((stage || is_shader(path)) && !is_named(path) && !is_left_out(path)) {
        visit(path, Origin::searched);
      }
    };
    const auto unreadable = [this](const std::string& folder, std::error_code cause) {
      sink_.take_problem(*failure_of([&] { fail_to_read(folder, cause); }), Origin::searched);
    };
    searched_folder_ = root;
    writes_beside_inputs_ =
        order_.to.folder && are_one_file(order_.to.base_folder.value_or(root), *order_.to.folder);
    folders_.walk(root, {enters, file, unreadable});
  }

  bool are_one_file(const std::string& a, const std::string& b) const {
    const auto first = files_.status(a);
    const auto second = files_.status(b);
    return first && second && first->id == second->id;
  }

  // Of a file that was not named: whether it is excluded, or an output among the inputs.
  bool is_left_out(const std::string& path) {
    constexpr std::string_view suffix = ".glsl";
    if (projects_.excludes(path)) return true;
    if (!order_.writes_shaders() || !path.ends_with(suffix) || is_named(path)) {
      return false;
    }
    if (order_.to.folder) earlier_outputs_.learn_from(order_.record_path());
    if (earlier_outputs_.contain(path)) return true;
    const std::string namesake = path.substr(0, path.size() - suffix.size());
    if (!(writes_beside_inputs_ || adds_suffix_to_input(suffix)) ||
        suffix_for(order_.target()) != suffix.substr(1) || !files_.is_regular_file(namesake) ||
        !is_shader(namesake)) {
      return false;
    }
    if (writes_beside_inputs_) sink_.take_possible_output(path);
    return true;
  }

  // As Make's rule `%.glsl: %` does, with `sky.vert -o sky.vert.glsl`.
  bool adds_suffix_to_input(std::string_view suffix) const {
    const std::optional<std::string>& output = order_.to.file;
    return output && output->ends_with(suffix) &&
           named_.contains(files_.absolute(output->substr(0, output->size() - suffix.size())));
  }

  // Whether the run would come to this shader even if it were no program's other stage.
  Selection selection_of(const std::string& path, const Shader& partner) const {
    const bool is_in_search =
        partner.origin == Origin::searched && path.starts_with(searched_folder_);
    if (is_in_search && named_.size() == 1 && !contains(path, "../")) {
      return {Origin::searched, searched_folder_};
    }
    const std::string whole = files_.absolute(path);
    if (named_.contains(whole)) return {Origin::named};
    for (std::string_view folder = folder_of(whole); !folder.empty();
         folder = folder_above(folder)) {
      const auto found = named_.find(std::string(folder));
      if (found != named_.end()) return {Origin::searched, *found};
    }
    return {Origin::partner};
  }

  Shader make_shader(const std::string& path, Selection selection) {
    Shader shader{
        .path = path, .settings = &projects_.settings_for(path), .origin = selection.origin};
    if (order_.writes_shaders() && selection.origin != Origin::partner) {
      shader.output_stem = output_stem(path, selection);
      shader.root = files_.absolute(selection.origin == Origin::searched ? selection.folder : path);
    }
    if (!piped_.empty()) {
      if (const auto found = piped_.find(files_.absolute(path)); found != piped_.end()) {
        shader.text = found->second;
        shader.is_piped = true;
      }
    }
    return shader;
  }

  std::string output_stem(const std::string& path, Selection selection) const {
    if (order_.to.base_folder) {
      std::string name = files_.relative(path, *order_.to.base_folder);
      if (files_.leads_outside(name)) fail(Problem::usage, path, "it lies outside --base-dir");
      return name;
    }
    if (selection.origin == Origin::searched) return files_.relative(path, selection.folder);
    return path == "<stdin>" ? "stdin" : std::string(file_name(path));
  }

  void visit(const std::string& path, Origin origin) {
    Shader shader = make_shader(path, {origin, searched_folder_});
    if (is_container(path)) return visit_container(shader);
    if (!order_.is_textual() && pairing_.holds_both_stages(path)) return visit_both_stages(shader);

    shader.stage = pairing_.declared_stage(path);
    if (!shader.stage) shader.stage = shader.settings->stage;
    shader.stage_is_fixed = shader.stage.has_value();
    if (const auto named = shader.stage ? std::nullopt : stage_in_name(path)) {
      shader.stage = named->stage;
    }
    const auto programs =
        links(shader) ? pairing_.programs_of(path, *shader.stage) : std::vector<Program>();
    if (programs.empty()) return emit_alone(std::move(shader));
    for (const Program& program : programs) visit_program(shader, program, programs.size() > 1);
  }

  void visit_both_stages(const Shader& file) {
    std::vector<Shader> shaders;
    for (const Stage stage : {Stage::vertex, Stage::fragment}) {
      Shader& shader = shaders.emplace_back(file);
      shader.stage = stage;
      shader.stage_is_fixed = true;
      shader.label = name_of(stage);
      shader.output_tag = stage == Stage::vertex ? ".vert" : ".frag";
    }
    if (order_.links) return emit_program(std::move(shaders));
    for (Shader& shader : shaders) emit_alone(std::move(shader));
  }

  bool links(const Shader& shader) const {
    return order_.links && !order_.is_textual() && is_linkable(shader.stage);
  }

  std::string key_of(const Program& program) const {
    std::string key;
    for (const ProgramStage& member : program) {
      key.append(files_.absolute(member.path)).push_back('\0');
    }
    return key;
  }

  // The program is made at the first of its stages that the run visits, and forgotten at the last.
  void visit_program(const Shader& own, const Program& program, bool own_is_shared) {
    const std::string key = key_of(program);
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
    if (given_programs_.contains(key)) {
      shaders[0].given_partner = shaders[1].path;
      shaders[1].given_partner = shaders[0].path;
    }
    emit_program(std::move(shaders));
  }

  // A stage that serves several programs gets an output for each: quad.vert+blur.frag.
  void share(Shader& shader, const Program& program) const {
    shader.is_shared = true;
    if (shader.output_stem.empty()) return;
    for (const ProgramStage& partner : program) {
      if (partner.stage == shader.stage) continue;
      std::string way = files_.relative(partner.path, folder_of(shader.path));
      way.erase(0, files_.root_of(way).size());
      while (way.starts_with("../")) way.erase(0, 3);
      std::ranges::replace(way, '/', '+');
      shader.output_tag += '+' + way;
    }
  }

  void visit_container(const Shader& file) {
    InlineJobs found;
    const auto search = [&] {
      found =
          jobs_in(file, file.text ? *file.text : reader_.read(files_, file.path), order_, modules_);
    };
    const auto report = [&](Diagnostic problem, bool is_lenient) {
      if (is_lenient && problem.code == code_of(Problem::not_checked)) {
        problem.severity = Severity::warning;
      }
      sink_.take_problem(std::move(problem), file.origin);
    };
    const bool is_check = order_.command == Command::check;
    if (auto failure = failure_of(search, file.path)) {
      reader_ = {};  // its buffer may be what took the memory
      // Any other file may well hold no shader.
      const bool is_declared = has_shader_suffix(file.path);
      if (!is_declared &&
          (file.origin != Origin::named || failure->code == code_of(Problem::file_too_large))) {
        failure->code = code_of(Problem::not_checked);
      }
      report(std::move(*failure), is_check && !is_declared);
    }
    for (Diagnostic& problem : found.unchecked) report(std::move(problem), is_check);
    for (Job& job : found.jobs) sink_.take_job(std::move(job));
  }

  void emit(Job job) {
    if (checks_imports()) {
      const std::string path = job.shaders[0].path;
      if (auto failure = failure_of([&] { treat_as_imported(job, order_, files_); }, path)) {
        return sink_.take_problem(std::move(*failure), Origin::named);
      }
    }
    if (!job.shaders.empty()) sink_.take_job(std::move(job));
  }

  void emit_alone(Shader shader) {
    Job job{.settings = shader.settings};
    job.shaders.push_back(std::move(shader));
    emit(std::move(job));
  }

  void emit_program(std::vector<Shader> shaders) {
    std::vector<std::string_view> paths;
    for (Shader& shader : shaders) {
      shader.stage_is_fixed = true;
      paths.emplace_back(shader.path);
    }
    const Settings& settings = projects_.settings_for(paths);
    emit({.shaders = std::move(shaders), .settings = &settings});
  }

  const Order& order_;
  const Files& files_;
  Projects& projects_;
  Folders& folders_;
  JobSink& sink_;
  Pairing pairing_;
  EarlierOutputs earlier_outputs_;
  Modules modules_;
  FileReader reader_;
  std::vector<Root> roots_;
  std::string searched_folder_;
  bool writes_beside_inputs_ = false;

  // These hold absolute paths.
  std::unordered_set<std::string> named_;
  std::unordered_set<std::string> given_programs_;
  std::unordered_map<std::string, std::shared_ptr<const std::string>> piped_;
  std::unordered_map<std::string, int> visits_left_;
};

}  // namespace

void plan(const Order& order, Projects& projects, Folders& folders,
          const std::function<std::unique_ptr<InputFile>()>& open_standard_input, JobSink& sink) {
  Planner(order, projects, folders, sink).run(open_standard_input);
}

}  // namespace esslc::project
