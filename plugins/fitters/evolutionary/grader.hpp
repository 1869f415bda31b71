#pragma once

#include <memory>

#include "lawsmith/problem.hpp"
#include "lawsmith/simplifier.hpp"
#include "lawsmith/template.hpp"
#include "member.hpp"
#include "options.hpp"

namespace lawsmith::evolutionary {

/// What an island holds its formulas to.
struct Trial {
  Sampling sampling;
  std::size_t longest = 0;                 ///< In nodes.
  std::size_t most_constants = max_nodes;  ///< Free ones, beside any scale and offset.

  void persist(Archive& archive) { archive(sampling, longest, most_constants); }
};

/// Appends to a formula the nodes that combine it with a number, by an operator of this role.
void apply_number(Expression& formula, Role role, double number, const Language& language);
void scale_and_shift(Expression& formula, double scale, double offset, const Language& language);

/// Scores, fits and simplifies an island's formulas.
class Grader {
 public:
  Grader(const Options& options, const Problem& problem, Meter& meter);

  /// Makes earlier grades meaningless.
  void set_trial(const Trial& trial);

  /// Returns false if the formula breaks a constraint or is undefined on some row.
  bool grade(Member& member);
  /// Improves the constants of a graded member, unless it is fitted already.
  void fit(Member& member);
  void simplify(Expression& formula);
  /// Simplifies for a reader, which may cost a few nodes.
  void restate(Expression& formula);
  /// Drops an outer scale and offset, if grading will supply them.
  void unscale(Expression& formula) const;
  /// Readies a finished formula for evolution: unscales it, and frees exact numbers but exponents.
  void loosen(Expression& formula) const;
  /// Brings a formula from outside the search into the template's form, if there is one.
  void recast(Expression& formula);

 private:
  void set_loss(Member& member, const ScaledLoss& result) const;

  const Options& options_;
  const Problem& problem_;
  Meter& meter_;
  Simplifier simplifier_;
  const TemplateRule* template_;  // Null if there is none.
  std::optional<PartAlgebra> parts_;
  std::unique_ptr<Scorer> scorer_;
  Trial trial_;
  Expression scaling_;  // The nodes that follow a formula to scale and shift it.
  bool scales_ = false;
};

}  // namespace lawsmith::evolutionary
