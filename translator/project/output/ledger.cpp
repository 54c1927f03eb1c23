#include "translator/project/output/ledger.h"

#include <type_traits>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/config/presets.h"
#include "translator/project/output/depfile.h"
#include "translator/project/plan/stems.h"

namespace esslc::project {
namespace {

template <typename T>
void append_value(Spool& spool, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  spool.append({reinterpret_cast<const char*>(&value), sizeof value});
}

template <typename T>
T take_value(PieceReader& reader) {
  T value{};
  reader.take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

}  // namespace

Ledger::Ledger(const Order& order, Files& files)
    : to_(order.to),
      files_(files),
      journal_(files.system()),
      depfile_targets_(to_.depfile_targets) {
  if (!to_.file && !to_.folder && !to_.header && !to_.depfile) return;
  files.observe_inputs([this](const std::string& path, const FileStatus& status) {
    inputs_.insert(digest_of(status.id));
    if (to_.depfile && path != "-") depfile_inputs_.insert(path);
  });
  if (const auto& limits = order.layer.limits) files.note_input(limits->file);
  if (const auto& preset = order.layer.preset) {
    for (const std::string& source : preset->sources) files.note_input(source);
  }
  if (to_.folder || to_.record) record_.emplace(order, files);
}

// They count as inputs even where the run does not link, and so does not read them.
void Ledger::spare_other_stages(const std::string& shader) {
  for (const auto& output : {to_.file, to_.header, to_.depfile}) {
    if (!output || !are_stages_of_one_stem(files_, shader, *output)) continue;
    if (const auto status = files_.status(*output)) inputs_.insert(digest_of(status->id));
  }
}

void Ledger::note_root(const std::string& root, FileKind kind) {
  if (kind != FileKind::folder) spare_other_stages(root);
  if (record_) record_->note_root(root, kind);
  const auto out =
      to_.folder && kind == FileKind::folder ? files_.status(*to_.folder) : std::nullopt;
  if (!out) return;
  // A search within the output folder would find the new files.
  for (std::string_view folder = root; !folder.empty(); folder = folder_above(folder)) {
    const auto status = files_.status(std::string(folder));
    if (status && status->id == out->id) creates_at_once_ = false;
  }
}

void Ledger::note_failure(std::string_view source) {
  if (record_) record_->note_failure(source);
}

void Ledger::protect(const std::string& path) {
  if (const auto status = files_.status(path)) protected_.insert(digest_of(status->id));
}

Ledger::Output::Facts Ledger::survey(const std::string& path, std::string_view bytes,
                                     bool is_recorded) {
  const std::optional<FileStatus> status = files_.status(path);
  if (status && status->kind != FileKind::regular) return {Action::stream};
  const bool is_same =
      status && status->size == bytes.size() && files_.peek(path, *status, buffer_) == bytes;
  return {is_same ? Action::touch : Action::write, is_recorded, status, digest_of(bytes)};
}

// The texts are those of Output, in order.
void Ledger::append(const Output::Facts& facts, std::initializer_list<std::string_view> texts) {
  append_value(journal_, facts);
  for (const std::string_view text : texts) {
    append_value(journal_, text.size());
    journal_.append(text);
  }
}

template <typename Visit>
void Ledger::for_each_output(const Visit& visit) {
  journal_.rewind();
  PieceReader reader(journal_);
  for (Output o; !reader.is_at_end(); visit(o)) {
    o.facts = take_value<Output::Facts>(reader);
    for (std::string* text :
         {&o.path, &o.owner, &o.source, &o.stem, &o.root, &o.partner, &o.bytes}) {
      *text = reader.take(take_value<std::size_t>(reader));
    }
  }
}

void Ledger::write_in_folder(const std::string& path, std::string_view bytes,
                             const Shader& source) {
  const Provenance from{source.is_piped ? std::string_view() : source.path, source.output_stem,
                        source.root, source.given_partner};
  Output::Facts facts = survey(path, bytes, true);
  // A run that gives the shader another partner may delete the old file before this one commits.
  if (facts.action == Action::touch && !from.partner.empty()) facts.action = Action::write;
  if (facts.action == Action::write && !facts.status && creates_at_once_) {
    facts.status = files_.write(path, bytes);
    facts.action = Action::none;
    record_->add(path, facts.status->id, facts.content, from);
  }
  const bool waits = facts.action == Action::write || facts.action == Action::stream;
  append(facts, {path, source.title(), from.source, from.stem, from.root, from.partner,
                 waits ? bytes : ""});
  if (to_.depfile && to_.depfile_targets.empty()) depfile_targets_.push_back(path);
}

void Ledger::write(const std::string& path, std::string_view bytes) {
  append(survey(path, bytes, to_.record.has_value()), {path, "", "", "", "", "", bytes});
  if (to_.depfile && to_.depfile_targets.empty()) depfile_targets_.push_back(path);
}

// Outputs may be hard links to each other, since replacing one leaves the other as it is.
std::uint64_t Ledger::place_of(const std::string& path,
                               const std::optional<FileStatus>& status) const {
  return status && !status->has_hard_links ? digest_of(status->id) : files_.place_of(path);
}

void Ledger::refuse_to_replace_input(const Output& output) {
  if (!output.facts.status) return;
  const std::uint64_t file = digest_of(output.facts.status->id);
  const std::string subject =
      output.owner.empty() ? "an output" : fmt::format("the output of `{}`", output.owner);
  if (inputs_.contains(file)) {
    // The run has made it and then read it, in place of a file that is missing or lies elsewhere.
    if (output.facts.action == Action::none) {
      writing(output.path, [&] { files_.system().remove(output.path); });
    }
    fail(Problem::output_conflict, output.path, subject + " would replace this input",
         "give the output another name or folder");
  }
  if (output.facts.action == Action::write && protected_.contains(file)) {
    fail(Problem::output_conflict, output.path,
         subject + " would replace this shader, which is not as esslc wrote it",
         "give another --out-dir, or delete the file if it is an old output");
  }
}

void Ledger::refuse_shared_place(std::uint64_t place) {
  std::vector<Output> rivals;
  for_each_output([&](const Output& output) {
    if (output.facts.action == Action::stream || rivals.size() == 2) return;
    if (place_of(output.path, output.facts.status) == place) rivals.push_back(output);
  });
  if (rivals.size() == 2 && !rivals[0].owner.empty() && !rivals[1].owner.empty()) {
    fail(Problem::output_conflict, rivals[1].owner,
         fmt::format("its output would replace that of `{}`", rivals[0].owner),
         "name a folder that holds both, or give that folder as --base-dir");
  }
  fail(Problem::output_conflict, rivals.empty() ? "" : rivals.back().path,
       "two of the run's outputs would go to this file", "give each a name of its own");
}

void Ledger::refuse_conflicts() {
  DigestSet places;
  for_each_output([&](const Output& output) {
    if (output.facts.action == Action::stream) return;
    refuse_to_replace_input(output);
    places.insert(place_of(output.path, output.facts.status));
  });
  if (record_) {
    const std::optional<FileStatus> status = files_.status(record_->path());
    refuse_to_replace_input({{Action::write, false, status}, record_->path()});
    places.insert(place_of(record_->path(), status));
  }
  if (const auto place = places.repeated()) refuse_shared_place(*place);
}

void Ledger::carry_out(const Output& output) {
  const Output::Facts& facts = output.facts;
  if (facts.action == Action::none) return;
  if (facts.action == Action::touch) {
    writing(output.path, [&] { files_.system().touch(output.path); });
  }
  const FileId id =
      facts.action == Action::touch ? facts.status->id : files_.write(output.path, output.bytes).id;
  if (facts.is_recorded) {
    record_->add(output.path, id, facts.content,
                 {output.source, output.stem, output.root, output.partner});
  }
}

void Ledger::save_record(bool run_is_whole) {
  if (!record_) return;
  Record record = std::move(*record_);
  record_.reset();
  record.save(run_is_whole, [this](FileId id) { return inputs_.contains(digest_of(id)); });
}

void Ledger::commit(bool run_is_whole) {
  if (to_.depfile && !depfile_targets_.empty()) {
    const std::string text =
        depfile_text(files_, depfile_targets_, depfile_inputs_, to_.make_reads_depfile);
    append(survey(*to_.depfile, text, false), {*to_.depfile, "", "", "", "", "", text});
  }
  refuse_conflicts();
  for_each_output([this](const Output& output) { carry_out(output); });
  save_record(run_is_whole);
}

void Ledger::abandon() {
  const auto status = record_ ? files_.status(record_->path()) : std::nullopt;
  if (!status || !inputs_.contains(digest_of(status->id))) save_record(false);
}

}  // namespace esslc::project
