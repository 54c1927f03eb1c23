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

// Whether the names differ only in the stage.
bool names_match(const Candidate& a, const Candidate& b) {
  const auto word_of_a = find_stage_word(a.name);
  const auto word_of_b = find_stage_word(b.name);
  return a.stage != b.stage && word_of_a && word_of_b && word_of_a->rest == word_of_b->rest &&
         word_of_a->spelling == word_of_b->spelling;
}

// Of the stages with one stem, those whose names match go together (sky.vs with sky.fs), and one
// that has no match goes with all.
bool go_together(const Candidate& a, const Candidate& b, std::span<const Candidate> all) {
  const auto has_match = [&](const Candidate& one) {
    return std::ranges::any_of(all, [&](const Candidate& c) { return names_match(one, c); });
  };
  return a.stage != b.stage &&
         (all.size() == 2 || names_match(a, b) || !has_match(a) || !has_match(b));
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

std::vector<std::string> Pairing::partners(const std::string& path, Stage stage) {
  std::vector<std::string> found = partners_by_stem(path, stage);
  const Role* role = declared_role(path);
  if (!role || role->stage != stage) return found;
  for (const std::string& partner : role->partners) found.push_back(spelt_like(partner, path));
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool Pairing::is_shared(const std::string& path, Stage stage) {
  const Role* role = declared_role(path);
  return (role && role->partners.size() > 1) || partners(path, stage).size() > 1;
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
      if (partners_by_stem(path, stage).empty()) paths.push_back(path);
    };
    folders_.walk(tidy_folder(join(project.root, fixed_folder(pattern))),
                  {.enters = [&](const std::string& folder) { return !projects_.excludes(folder); },
                   .file = consider,
                   .unreadable = [](const std::string&) {}});
    if (!has_matched) fail_usage(fmt::format("no file matches `{}`", pattern));
  }
  return paths;
}

std::vector<std::string> Pairing::partners_by_stem(const std::string& path, Stage stage) {
  std::vector<std::string> found;
  const Candidate own{file_name(path), stage};
  const auto named = stage_in_name(own.name);
  if (!named || named->stage != stage) return found;

  const std::string folder(folder_of(path));
  const std::shared_ptr<const Listing> listing = folders_.around(folder, named->stem);
  std::vector<Candidate> group;
  for (const Listing::Entry& entry : listing->with_stem(named->stem)) {
    // With a stage between them, the two are not neighbours.
    if (entry.stage == Stage::geometry || entry.stage == Stage::tess_evaluation) return found;
    if (is_linkable(entry.stage)) group.push_back({listing->name(entry), *entry.stage});
  }
  for (const Candidate& other : group) {
    if (!go_together(own, other, group)) continue;
    std::string partner = folder + std::string(other.name);
    if (!projects_.excludes(partner)) found.push_back(std::move(partner));
  }
  return found;
}

}  // namespace esslc::cli
