#include "translator/project/plan/pairing.h"

#include <algorithm>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/stage_words.h"

namespace esslc::project {
namespace {

struct Candidate {
  std::string_view name;
  std::string_view stem;
  Stage stage;
};

bool have_one_stem(const Candidate& a, const Candidate& b) { return a.stem == b.stem; }

// Whether the names spell their stages alike: sky.vs and sky.fs, or sky.vert and sky.geom.
bool names_match(const Candidate& a, const Candidate& b) {
  const auto is_middle = [](Stage s) { return s != Stage::vertex && s != Stage::fragment; };
  if (a.stem != b.stem) return false;
  if (is_middle(a.stage) || is_middle(b.stage)) return a.name.size() == b.name.size();
  const auto word_of_a = find_stage_word(a.name);
  const auto word_of_b = find_stage_word(b.name);
  return word_of_a && word_of_b && word_of_a->rest == word_of_b->rest &&
         word_of_a->spelling == word_of_b->spelling;
}

// For two stages whose stems fold alike. Stems that differ, as Sky and sky do, go together only if
// neither has an exact partner. Of those that are the same, names that match go together, and one
// that has no match goes with all.
bool go_together(const Candidate& a, const Candidate& b, std::span<const Candidate> all) {
  if (all.size() == 2) return true;
  const auto has_partner = [&](const Candidate& one, Stage in, auto are_alike) {
    return std::ranges::any_of(
        all, [&](const Candidate& c) { return c.stage == in && are_alike(one, c); });
  };
  if (!have_one_stem(a, b)) {
    return !has_partner(a, b.stage, have_one_stem) && !has_partner(b, a.stage, have_one_stem);
  }
  return names_match(a, b) || !has_partner(a, b.stage, names_match) ||
         !has_partner(b, a.stage, names_match);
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

Pairing::Pairing(const Order& order, Projects& projects, Folders& folders, PathTest is_left_out)
    : files_(folders.files()),
      projects_(projects),
      folders_(folders),
      is_left_out_(std::move(is_left_out)) {
  for (const ProgramPaths& program : order.programs) {
    declare(files_.absolute(program.vertex), files_.absolute(program.fragment));
  }
}

std::optional<Stage> Pairing::declared_stage(const std::string& path) {
  const Role* role = declared_role(path);
  return role ? role->stage : std::nullopt;
}

bool Pairing::holds_both_stages(const std::string& path) {
  const Role* role = declared_role(path);
  return role && !role->stage;
}

std::vector<Program> Pairing::programs_of(const std::string& path, Stage stage) {
  std::vector<Program> found = programs_by_stem(path, stage);
  const Role* role = declared_role(path);
  if (!role || role->stage != stage) return found;
  for (const std::string& partner : role->partners) {
    const std::string other = files_.spelt_like(partner, path);
    const bool is_vertex = stage == Stage::vertex;
    found.push_back(
        {{Stage::vertex, is_vertex ? path : other}, {Stage::fragment, is_vertex ? other : path}});
  }
  sort_and_deduplicate(found);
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
  const auto found = declared_.find(files_.absolute(path));
  return found == declared_.end() ? nullptr : &found->second;
}

void Pairing::declare(const std::string& vertex, const std::string& fragment) {
  const auto add = [this](const std::string& path, std::optional<Stage> stage,
                          const std::string& partner) {
    Role& role = declared_.try_emplace(path, Role{stage}).first->second;
    if (role.stage != stage) {
      fail_usage(
          fmt::format("`{}` is given as different stages in two programs", files_.relative(path)));
    }
    role.partners.insert(partner);
  };
  if (vertex == fragment) return add(vertex, std::nullopt, vertex);
  add(vertex, Stage::vertex, fragment);
  add(fragment, Stage::fragment, vertex);
}

void Pairing::declare_programs_of(const Project& project) {
  for (const ProgramRule& rule : project.file.programs) {
    try {
      for (const std::string& path : expand(project, rule.both, std::nullopt)) declare(path, path);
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
                                         std::span<const std::string> patterns,
                                         std::optional<Stage> stage) {
  std::vector<std::string> paths;
  for (const std::string& pattern : patterns) {
    if (!Glob::is_pattern(pattern)) {
      paths.push_back(files_.join(project.root, pattern));
      continue;
    }
    const Glob glob(pattern);
    const auto matches = [&](const std::string& path) {
      return glob.matches(files_.relative(path, project.root));
    };
    if (glob.is_exception()) {
      std::erase_if(paths, matches);
      continue;
    }
    bool has_matched = false;
    const auto consider = [&](const std::string& path, std::optional<Stage> named) {
      if (!matches(path)) return;
      has_matched = true;
      if ((named && named != stage) || is_left_out_(path)) return;
      if (!stage || programs_by_stem(path, *stage).empty()) paths.push_back(path);
    };
    folders_.walk(files_.tidy_folder(project.root + glob.fixed_folder()),
                  {.enters = [&](const std::string& folder) { return !projects_.excludes(folder); },
                   .file = consider});
    if (!has_matched) fail_usage(fmt::format("no file matches `{}`", pattern));
  }
  return paths;
}

std::vector<Program> Pairing::programs_by_stem(const std::string& path, Stage stage) {
  std::vector<Program> found;
  const auto named = stage_in_name(file_name(path));
  if (!named || named->stage != stage) return found;
  const Candidate own{file_name(path), named->stem, stage};

  const std::string folder(folder_of(path));
  const std::shared_ptr<Listing> listing = folders_.list(folder);
  std::vector<Candidate> group;
  for (const Listing::Entry& entry : listing->with_stem(named->stem)) {
    const std::string_view name = listing->name(entry);
    if (!is_linkable(entry.stage)) continue;
    if (name == own.name || !is_left_out_(folder + std::string(name))) {
      group.push_back({name, stage_in_name(name)->stem, *entry.stage});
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

}  // namespace esslc::project
