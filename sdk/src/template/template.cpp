#include "lawsmith/template.hpp"

#include <map>

#include "lawsmith/substitution.hpp"
#include "template/pieces.hpp"
#include "template/read.hpp"

namespace lawsmith {
namespace {

/// Lays an outline over a formula, and reads off the bodies.
class Matcher {
 public:
  /// A part inside another takes the largest subtree that it can, once `refusals` have passed.
  Matcher(const Template& form, Template::Match match, std::size_t refusals)
      : bodies(form.parts().size()),
        form_(form),
        is_strict_(match == Template::Match::strict),
        refusals_(refusals) {}

  bool matches(ExpressionView pattern, ExpressionView formula, bool is_outer) {
    const Node& wanted = pattern.back();
    const Node& found = formula.back();
    if (const auto part = form_.part_of(wanted)) return call(*part, pattern, formula, is_outer);
    if (!wanted.is_operation())
      return wanted == found ||
             (!is_strict_ && !is_outer && wanted.is_constant() && found.is_constant());
    if (!found.is_operation() || found.index != wanted.index) return false;
    for (std::size_t i = 0; i < wanted.arity; ++i) {
      if (!matches(operand(pattern, i), operand(formula, i), is_outer)) return false;
    }
    return true;
  }

  Bodies bodies;  ///< Empty where not yet known.
  bool has_chosen = false;

 private:
  bool call(std::size_t part, ExpressionView pattern, ExpressionView formula, bool is_outer) {
    Expression nodes;
    nodes.reserve(formula.size());
    if (bodies[part].empty()) {
      if (!read_body(pattern, formula, nodes)) return false;
      bodies[part] = std::move(nodes);
      return true;
    }
    if (!is_strict_ && is_outer) return true;
    const auto given = [&](std::size_t which) { return operand(pattern, which); };
    return append_substituted(nodes, bodies[part], given) && matches(nodes, formula, false);
  }

  bool read_body(ExpressionView call, ExpressionView formula, Expression& body) {
    for (std::size_t i = 0; i < call.back().arity; ++i) {
      if (!is_argument(operand(call, i), formula)) continue;
      body.push_back(variable(i));
      return true;
    }
    const Node& root = formula.back();
    if (root.is_constant()) body.push_back(root);
    if (!root.is_operation()) return root.is_constant();
    for (std::size_t i = 0; i < root.arity; ++i) {
      if (!read_body(call, operand(formula, i), body)) return false;
    }
    push_operation(body, root.index, root.arity);
    return true;
  }

  bool is_argument(ExpressionView pattern, ExpressionView formula) {
    if (pattern.size() == 1 && pattern[0].is_variable()) return pattern[0] == formula.back();
    const auto is_open = [&](const Node& node) {
      const auto part = form_.part_of(node);
      return part && bodies[*part].empty();
    };
    if (std::ranges::none_of(pattern, is_open)) return matches(pattern, formula, false);
    if (std::ranges::any_of(pattern, &Node::is_variable) &&
        std::ranges::none_of(formula, &Node::is_variable)) {
      return false;
    }
    Bodies before = bodies;
    if (matches(pattern, formula, false)) {
      if (refusals_ == 0) return has_chosen = true;
      --refusals_;
    }
    bodies = std::move(before);
    return false;
  }

  const Template& form_;
  bool is_strict_;
  std::size_t refusals_;
};

bool append_filled(Expression& out, ExpressionView piece, const Bodies& bodies,
                   const Template& form) {
  const Node& root = piece.back();
  if (const auto part = form.part_of(root)) {
    Expression given;
    bool fits = true;
    const auto meaning = [&](std::size_t which) -> ExpressionView {
      const ExpressionView text = operand(piece, which);
      if (!text.back().is_operation()) return text;
      given.clear();
      fits = fits && append_filled(given, text, bodies, form);
      return fits ? ExpressionView(given) : text;
    };
    return append_substituted(out, bodies[*part], meaning) && fits;
  }
  for (std::size_t i = 0; i < root.arity; ++i) {
    if (!append_filled(out, operand(piece, i), bodies, form)) return false;
  }
  if (root.is_operation()) {
    push_operation(out, root.index, root.arity);
  } else {
    out.push_back(root);
  }
  return out.size() <= max_nodes;
}

void collect_sites(ExpressionView piece, ExpressionView formula, std::size_t root,
                   const Template& form, std::vector<Template::Site>& sites) {
  if (form.part_of(piece.back())) {
    if (auto columns = variables_in(piece); !columns.empty())
      sites.push_back({root, std::move(columns)});
    return;
  }
  for (std::size_t i = 0; i < piece.back().arity; ++i)
    collect_sites(operand(piece, i), formula, argument(formula, root, i), form, sites);
}

}  // namespace

Template::Template(std::string_view text, const Language& language)
    : language_(language), outline_(read_template(text, language, parts_)) {
  const auto calls_in = [&](ExpressionView piece) {
    return static_cast<std::size_t>(
        std::ranges::count_if(piece, [&](const Node& node) { return part_of(node).has_value(); }));
  };
  for (std::size_t root = 0; root < outline_.size(); ++root) {
    nests_ = nests_ || (part_of(outline_[root]) && calls_in(subtree(outline_, root)) > 1);
  }
  repeats_ = nests_ || calls_in(outline_) > parts_.size();
}

Expression Template::fill(ExpressionView piece, const Bodies& bodies) const {
  Expression formula;
  if (!append_filled(formula, piece, bodies, *this)) formula.clear();
  return formula;
}

std::optional<Bodies> Template::split(ExpressionView formula, Match match) const {
  for (std::size_t refusals = 0; refusals < formula.size(); ++refusals) {
    Matcher matcher(*this, match, refusals);
    if (matcher.matches(outline_, formula, true)) {
      // A part need not use its arguments, and then those in them leave no trace.
      for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (!matcher.bodies[i].empty()) continue;
        matcher.bodies[i] = {parts_[i].arity() > 0 ? variable(0) : free_number(parts_[i].start)};
      }
      if (!nests_ || match != Match::strict ||
          std::ranges::equal(assemble(matcher.bodies), formula))
        return std::move(matcher.bodies);
    }
    if (!matcher.has_chosen) break;
  }
  return std::nullopt;
}

std::optional<std::vector<std::size_t>> Template::ties(ExpressionView formula) const {
  auto bodies = split(formula);
  if (!bodies) return std::nullopt;
  for (std::uint32_t count = 0; Expression & body : *bodies) {
    for (Node& node : body) {
      if (node.is_free()) node.index = count++;
    }
  }
  std::map<std::uint32_t, std::size_t> numbers;
  std::vector<std::size_t> found;
  for (const Node& node : assemble(*bodies)) {
    if (node.is_free())
      found.push_back(numbers.try_emplace(node.index, numbers.size()).first->second);
  }
  return found;
}

bool Template::has_single_precision() const {
  return std::ranges::all_of(outline_, [&](const Node& node) {
    return !node.is_operation() || part_of(node) || language_[node.index].single.value != nullptr;
  });
}

std::vector<Template::Site> Template::sites(ExpressionView formula) const {
  std::vector<Site> found;
  collect_sites(outline_, formula, formula.size() - 1, *this, found);
  return found;
}

}  // namespace lawsmith
