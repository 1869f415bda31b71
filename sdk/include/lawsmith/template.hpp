#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/problem.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/simplifier.hpp"

namespace lawsmith {

/// One formula for each part of a template. In each, variable `i` is that part's argument `i`.
using Bodies = std::vector<Expression>;

/// An outer form with unknown parts, such as `f(x1, x2)*exp(-g(x3)/x4)`. A search still passes
/// whole formulas around, and this takes them apart and puts them together.
class Template {
 public:
  struct Part {
    std::string name;   ///< Empty for a decimal number, which is fitted too.
    Language language;  ///< The run's operators, with the part's arguments as variables.
    double start = 1;   ///< Its value before anything is known.

    /// 0 for an unknown constant.
    [[nodiscard]] std::size_t arity() const { return language.variables().size(); }
  };
  /// Where a whole formula has a part that takes inputs and lies inside no other.
  struct Site {
    std::size_t root;
    std::vector<std::uint32_t> columns;
  };
  enum class Match : std::uint8_t {
    strict,
    first_use,  ///< The copies of a repeated part may differ, and the first one counts.
  };

  /// The language must outlive it. Throws InputError, naming the position and the cause.
  Template(std::string_view text, const Language& language);

  [[nodiscard]] const Language& language() const { return language_; }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  /// The outer form. Only `part_of` knows what its calls of parts mean.
  [[nodiscard]] const Expression& outline() const { return outline_; }
  [[nodiscard]] std::optional<std::size_t> part_of(const Node& node) const {
    const std::size_t operators = language_.known().size();
    if (!node.is_operation() || node.index < operators) return std::nullopt;
    return node.index - operators;
  }
  /// Whether one constant of a part can stand at several places of a whole formula.
  [[nodiscard]] bool repeats() const { return repeats_; }
  /// Whether the outer form's operators all have single-precision kernels.
  [[nodiscard]] bool has_single_precision() const;

  /// Empty if the result would have more than `max_nodes`.
  [[nodiscard]] Expression assemble(const Bodies& bodies) const { return fill(outline_, bodies); }
  /// The same for a subtree of the outline.
  [[nodiscard]] Expression fill(ExpressionView piece, const Bodies& bodies) const;
  /// Nothing unless the formula has the outer form node for node, and parts that keep to their
  /// arguments. The operators in them are not checked.
  [[nodiscard]] std::optional<Bodies> split(ExpressionView formula,
                                            Match match = Match::strict) const;
  /// A number for each free constant of a formula, counted from 0 and from the left, that it shares
  /// with its copies. Nothing if the formula lacks the outer form.
  [[nodiscard]] std::optional<std::vector<std::size_t>> ties(ExpressionView formula) const;
  /// The formula must have the outer form.
  [[nodiscard]] std::vector<Site> sites(ExpressionView formula) const;

 private:
  const Language& language_;
  std::vector<Part> parts_;
  Expression outline_;
  bool nests_ = false;
  bool repeats_ = false;
};

/// Holds a search to a template. The outer form may use any known operator, and the parts the
/// allowed ones. A fitter finds it with Problem::rule.
class TemplateRule final : public FormulaRule {
 public:
  /// Both references must outlive it. Throws as Template does.
  TemplateRule(std::string_view text, const Regression& regression, const Complexity& complexity);

  [[nodiscard]] bool allows(ExpressionView formula) const override;
  [[nodiscard]] std::optional<Expression> mended(ExpressionView formula) const override;
  /// What another rule makes of a formula that it does not allow. The outer form has no room for
  /// the factors that units ask for, so this offers them in the parts first.
  [[nodiscard]] std::optional<Expression> mended_by(const FormulaRule& other,
                                                    ExpressionView formula) const;

  [[nodiscard]] const Template& form() const { return form_; }
  /// Roughly fitted formulas with the simplest parts, constant ones first. None may be defined.
  [[nodiscard]] const std::vector<Expression>& seeds() const { return seeds_; }
  /// An objective like `inner`, whose fitting and rounding keep the copies of a constant equal.
  /// The rule must outlive it.
  [[nodiscard]] std::shared_ptr<const Objective> adapt(
      std::shared_ptr<const Objective> inner) const;

 private:
  friend class PartAlgebra;

  Template form_;
  const Regression& regression_;
  const Complexity& complexity_;
  std::vector<std::vector<Sign>> signs_;  // Of each part's arguments.
  std::vector<Expression> seeds_;
};

/// Algebra that keeps to a template. One thread's workspace.
class PartAlgebra {
 public:
  PartAlgebra(const TemplateRule& rule, Meter& meter);

  /// As the Simplifier's methods, on each part. Nothing if the formula lacks the outer form.
  std::optional<Expression> simplify(ExpressionView formula);
  std::optional<Expression> restate(ExpressionView formula);

  /// Brings any formula into the outer form: each part is solved for, with the inputs that it does
  /// not take held at one row's values. If the formula can be written so at all, the result
  /// usually equals it once its constants have been fitted; if not, it is an approximation.
  std::optional<Expression> recast(ExpressionView formula);

 private:
  std::optional<Expression> rewrite(ExpressionView formula,
                                    const std::function<Expression(Simplifier&, Expression&)>& how);

  const TemplateRule& rule_;
  Meter& meter_;
  std::vector<Simplifier> simplifiers_;
};

}  // namespace lawsmith
