#include "translator/cli/plan/pairing.h"

#include <algorithm>

#include <fmt/format.h>

#include "translator/cli/base/paths.h"
#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"
#include "translator/cli/containers/stage_words.h"

namespace esslc::cli {
namespace {

// The folder outside which a pattern matches nothing.
std::string_view fixed_folder(std::string_view pattern) {
  const std::string_view folder = folder_of(pattern.substr(0, pattern.find_first_of("*?[{")));
  return folder.substr(is_absolute(folder) ? 1 : 0);
}

struct Candidate {
  std::string_view name;
  Stage stage;
};

// Whether the names spell their stages alike: sky.vs and sky.fs, or sky.vert and sky.geom.
bool names_match(const Candidate& a, const Candidate& b) {
  if (a.stage == b.stage) return false;
  const auto is_middle = [](Stage s) { return s != Stage::vertex && s != Stage::fragment; };
  if (is_middle(a.stage) || is_middle(b.stage)) return a.name.size() == b.name.size();
  const auto word_of_a = find_stage_word(a.name);
  const auto word_of_b = find_stage_word(b.name);
  return word_of_a && word_of_b && word_of_a->rest == word_of_b->rest &&
         word_of_a->spelling == word_of_b->spelling;
}

// Of the stages with one stem, those whose names match go together, and one that has no match in
// the other's stage goes with all of that stage.
bool go_together(const Candidate& a, const Candidate& b, std::span<const Candidate> all) {
  const auto has_match = [&](const Candidate& one, Stage in) {
    return std::ranges::any_of(
        all, [&](const Candidate& c) { return c.stage == in && names_match(one, c); });
  };
  return all.size() == 2 || !has_match(a, b.stage) || !has_match(b, a.stage) || names_match(a, b);
}

// Each way to take `own` and one candidate of every other stage that there is.
std::vector<std::vector<Candidate>> pipelines_through(const Candidate& own,
                                                      std::span<const Candidate> all) {
  std::vector<std::vector<Candidate>> pipelines(1);
  for (const Stage stage : pipeline_order) {
    std::vector<std::vector<Candidate>> longer;
    for (const Candidate& next : stage == own.stage ? std::span(&own, 1) : all) {
      if (next.stage != stage) continue;
      for (const std::vector<Candidate>& start : pipelines) {
        const auto fits = [&](const Candidate& c) { return go_together(c, next, all); };
        if (std::ranges::all_of(start, fits)) longer.emplace_back(start).push_back(next);
      }
    }
    if (!longer.empty() || stage == own.stage) pipelines = std::move(longer);
  }
  return pipelines;
}

}  // namespace

Pairing::Pairing(const Request& request, Projects& projects, Folders& folders)
    : projects_(projects), folders_(folders) {
  for (const ProgramPaths& program : request.programs) {
    declare(absolute(program.vertex), absolute(program.fragment));
  }
}

std::optional<Stage> Pairing::declared_stage(const std::string& path) {
  const Role* role = declared_role(path);
  return role ? std::optional(role->stage) : std::nullopt;
}

std::vector<Program> Pairing::programs_of(const std::string& path, Stage stage) {
  std::vector<Program> found = programs_by_stem(path, stage);
  const Role* role = declared_role(path);
  if (!role || role->stage != stage) return found;
  for (const std::string& partner : role->partners) {
    const std::string other = spelt_like(partner, path);
    const bool is_vertex = stage == Stage::vertex;
    found.push_back(
        {{Stage::vertex, is_vertex ? path : other}, {Stage::fragment, is_vertex ? other : path}});
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool Pairing::is_shared(const std::string& path, Stage stage) {
  const Role* role = declared_role(path);
  return (role && role->partners.size() > 1) || programs_of(path, stage).size() > 1;
}

const Pairing::Role* Pairing::declared_role(const std::string& path) {
  const Project& project = projects_.in_charge_of(path);
  if (!project.file.programs.empty() && projects_read_.insert(&project).second) {
    declare_programs_of(project);
  }
  if (declared_.empty()) return nullptr;
  const auto found = declared_.find(absolute(path));
  return found == declared_.end() ? nullptr : &found->second;
}

void Pairing::declare(const std::string& vertex, const std::string& fragment) {
  const auto add = [this](const std::string& path, Stage stage, const std::string& partner) {
    Role& role = declared_.try_emplace(path, Role{stage}).first->second;
    if (role.stage != stage) {
      fail_usage(fmt::format("`{}` is given as both stages of a program", relative(path)));
    }
    role.partners.insert(partner);
  };
  add(vertex, Stage::vertex, fragment);
  add(fragment, Stage::fragment, vertex);
}

void Pairing::declare_programs_of(const Project& project) {
  for (const ProgramRule& rule : project.file.programs) {
    try {
      const auto fragments = expand(project, rule.fragment, Stage::fragment);
      for (const std::string& vertex : expand(project, rule.vertex, Stage::vertex)) {
        for (const std::string& fragment : fragments) declare(vertex, fragment);
      }
    } catch (Failure& failure) {
      blame(failure, rule.position);
      throw;
    }
  }
}

// A glob leaves out the shaders of another stage, and those that have a partner by their stem.
std::vector<std::string> Pairing::expand(const Project& project,
                                         std::span<const std::string> patterns, Stage stage) {
  std::vector<std::string> paths;
  for (const std::string& pattern : patterns) {
    if (!Glob::has_wildcards(pattern)) {
      paths.push_back(join(project.root, pattern));
      continue;
    }
    const Glob glob(pattern);
    bool has_matched = false;
    const auto consider = [&](const std::string& path, std::optional<Stage> named) {
      if (!glob.matches(relative(path, project.root))) return;
      has_matched = true;
      if (named.value_or(stage) != stage || projects_.excludes(path)) return;
      if (programs_by_stem(path, stage).empty()) paths.push_back(path);
    };
    folders_.walk(tidy_folder(join(project.root, fixed_folder(pattern))),
                  {.enters = [&](const std::string& folder) { return !projects_.excludes(folder); },
                   .file = consider,
                   .unreadable = [](const std::string&) {}});
    if (!has_matched) fail_usage(fmt::format("no file matches `{}`", pattern));
  }
  return paths;
}

std::vector<Program> Pairing::programs_by_stem(const std::string& path, Stage stage) {
  std::vector<Program> found;
  const Candidate own{file_name(path), stage};
  const auto named = stage_in_name(own.name);
  if (!named || named->stage != stage) return found;

  const std::string folder(folder_of(path));
  const std::shared_ptr<const Listing> listing = folders_.around(folder, named->stem);
  std::vector<Candidate> group;
  for (const Listing::Entry& entry : listing->with_stem(named->stem)) {
    const std::string_view name = listing->name(entry);
    if (!is_linkable(entry.stage)) continue;
    if (name == own.name || !projects_.excludes(folder + std::string(name))) {
      group.push_back({name, *entry.stage});
    }
  }
  const auto is_own_stage = [&](const Candidate& c) { return c.stage == stage; };
  if (std::ranges::all_of(group, is_own_stage)) return found;
  for (const std::vector<Candidate>& pipeline : pipelines_through(own, group)) {
    if (pipeline.size() < 2) continue;
    Program& program = found.emplace_back();
    for (const Candidate& c : pipeline) program.push_back({c.stage, folder + std::string(c.name)});
  }
  return found;
}

}  // namespace esslc::cli
