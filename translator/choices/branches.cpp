#include "translator/choices/branches.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

namespace esslc::choices {
namespace {

// Consecutive parts of a text, between which a directive may go.
using Pieces = std::span<const std::string_view>;

std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

// A conditional is one piece. So is all that follows a #line, whose count a directive would upset.
std::size_t end_of_directive(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("#line")) return text.size();
  int depth = 0;
  do {
    if (text.substr(at).starts_with("#if")) ++depth;
    if (text.substr(at).starts_with("#endif")) --depth;
    if (text.substr(at).starts_with("#line")) return text.size();
    at = end_of_line(text, at);
  } while (depth > 0 && at < text.size());
  return at;
}

// Minified code has one line, so it is cut between statements.
std::size_t end_of_code(std::string_view text, std::size_t at, Layout layout) {
  if (layout == Layout::lines || text.substr(at).starts_with("//")) return end_of_line(text, at);
  const std::size_t stop = text.find_first_of(";{}\n\"", at);
  return stop == text.npos || text[stop] == '"' ? end_of_line(text, at) : stop + 1;
}

std::vector<std::string_view> split(std::string_view text, Layout layout) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; at < text.size(); at += pieces.back().size()) {
    const std::size_t end =
        text[at] == '#' ? end_of_directive(text, at) : end_of_code(text, at, layout);
    pieces.push_back(text.substr(at, end - at));
  }
  return pieces;
}

std::string_view text_of(Pieces pieces) {
  if (pieces.empty()) return {};
  return {&pieces.front().front(), &pieces.back().back() + 1};
}

// A piece that both versions have, by its index in each.
struct Match {
  std::size_t with;
  std::size_t without;
};

// The anchors of a patience diff: the longest run, in the same order in both versions, of the
// pieces that each has just once.
std::vector<Match> find_anchors(Pieces with, Pieces without) {
  struct Uses {
    std::size_t in_with = 0;
    std::size_t in_without = 0;
    std::size_t index_in_without = 0;
  };
  std::unordered_map<std::string_view, Uses> uses;
  for (const std::string_view piece : with) ++uses[piece].in_with;
  for (std::size_t i = 0; i < without.size(); ++i) {
    Uses& each = uses[without[i]];
    ++each.in_without;
    each.index_in_without = i;
  }

  constexpr std::size_t none = SIZE_MAX;
  std::vector<Match> matches;
  std::vector<std::size_t> previous;  // by match, the one before it in its longest run
  std::vector<std::size_t> run_ends;  // by length, the match that ends such a run soonest
  for (std::size_t i = 0; i < with.size(); ++i) {
    const Uses& each = uses[with[i]];
    if (each.in_with != 1 || each.in_without != 1) continue;
    const auto end = std::ranges::lower_bound(run_ends, each.index_in_without, {},
                                              [&](std::size_t m) { return matches[m].without; });
    previous.push_back(end == run_ends.begin() ? none : end[-1]);
    (end == run_ends.end() ? run_ends.emplace_back() : *end) = matches.size();
    matches.push_back({i, each.index_in_without});
  }

  std::vector<Match> anchors;
  for (std::size_t m = run_ends.empty() ? none : run_ends.back(); m != none; m = previous[m]) {
    anchors.push_back(matches[m]);
  }
  std::ranges::reverse(anchors);
  return anchors;
}

class Joiner {
 public:
  Joiner(std::string_view test, Layout layout) : test_(test), layout_(layout) {}

  std::string join(Pieces with, Pieces without) {
    Match next{0, 0};
    for (const Match anchor : find_anchors(with, without)) {
      add_gap(with.subspan(next.with, anchor.with - next.with),
              without.subspan(next.without, anchor.without - next.without));
      common_ += with[anchor.with];
      next = {anchor.with + 1, anchor.without + 1};
    }
    add_gap(with.subspan(next.with), without.subspan(next.without));
    flush();
    return std::move(out_);
  }

 private:
  // What lies between two anchors. Its ends may still be alike, as a closing brace is.
  void add_gap(Pieces with, Pieces without) {
    const auto head =
        static_cast<std::size_t>(std::ranges::mismatch(with, without).in1 - with.begin());
    common_ += text_of(with.first(head));
    with = with.subspan(head);
    without = without.subspan(head);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(with.rbegin(), with.rend(), without.rbegin(), without.rend()).first -
        with.rbegin());
    add_difference(text_of(with.first(with.size() - tail)),
                   text_of(without.first(without.size() - tail)));
    common_ += text_of(with.last(tail));
  }

  void add_difference(std::string_view with, std::string_view without) {
    if (with.empty() && without.empty()) return;
    // Repeating a little common text is shorter than a second conditional.
    if (!has_difference() || common_.size() > test_.size()) flush();
    with_.append(common_).append(with);
    without_.append(common_).append(without);
    common_.clear();
  }

  bool has_difference() const { return !with_.empty() || !without_.empty(); }

  void flush() {
    if (has_difference()) {
      add_directive(test_);
      out_ += with_;
      if (!without_.empty()) add_directive("#else");
      out_ += without_;
      add_directive("#endif");
    }
    // In minified text, a line end that only stood before a directive is there already.
    const bool repeats_line_end =
        layout_ == Layout::minified && has_difference() && common_.starts_with('\n');
    out_.append(common_, repeats_line_end ? 1 : 0);
    with_.clear();
    without_.clear();
    common_.clear();
  }

  void add_directive(std::string_view directive) {
    if (!out_.empty() && !out_.ends_with('\n')) out_ += '\n';
    out_.append(directive).push_back('\n');
  }

  std::string_view test_;
  Layout layout_;
  std::string out_;
  // Still to be written: a difference, and the common text that has followed it.
  std::string with_;
  std::string without_;
  std::string common_;
};

}  // namespace

std::string join_branches(std::string_view test, std::string_view with, std::string_view without,
                          Layout layout) {
  if (with == without) return std::string(with);
  return Joiner(test, layout).join(split(with, layout), split(without, layout));
}

}  // namespace esslc::choices
