#include "grader.hpp"

#include "lawsmith/regression.hpp"
#include "lawsmith/work.hpp"
#include "overhead.hpp"

namespace lawsmith::evolutionary {
namespace {

std::vector<Sign> input_signs(const Problem& problem) {
  const Regression* regression = problem.objective.regression();
  return regression != nullptr ? regression->input_signs() : std::vector<Sign>{};
}

/// Removes a root that only scales or shifts the rest. Returns false if there is none.
bool peel(Expression& formula, const Language& language) {
  const Role role = language.role(formula.back());
  const bool is_linear = role == Role::sum || role == Role::difference || role == Role::product;
  if (role == Role::negation) {
    formula.pop_back();
    return true;
  }
  if (formula.back().arity != 2) return false;
  const std::size_t root = formula.size() - 1;
  if ((is_linear || role == Role::quotient) && formula[root - 1].is_constant()) {
    formula.resize(root - 1);
    return true;
  }
  if (!is_linear || !formula[argument(formula, root, 0)].is_constant()) return false;
  formula.pop_back();
  formula.erase(formula.begin());
  return true;
}

void free_all_but_exponents(Expression& formula, const Language& language) {
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const bool is_exponent = i + 1 < formula.size() && language.role(formula[i + 1]) == Role::power;
    if (formula[i].is_exact() && !is_exponent) formula[i] = free_number(formula[i].number());
  }
}

}  // namespace

void apply_number(Expression& formula, Role role, double number, const Language& language) {
  formula.push_back(free_number(number));
  push_operation(formula, *language.find(role), 2);
}

void scale_and_shift(Expression& formula, double scale, double offset, const Language& language) {
  apply_number(formula, Role::product, scale, language);
  apply_number(formula, Role::sum, offset, language);
}

Grader::Grader(const Options& options, const Problem& problem, Meter& meter)
    : options_(options),
      problem_(problem),
      meter_(meter),
      simplifier_(problem.language, problem.complexity, input_signs(problem)),
      template_(problem.rule<TemplateRule>()) {
  if (template_ != nullptr) parts_.emplace(*template_, meter);
}

void Grader::set_trial(const Trial& trial) {
  Sampling sampling = trial.sampling;
  sampling.screening &= template_ == nullptr || template_->form().has_single_precision();
  scorer_ = problem_.objective.scorer(sampling, meter_);
  trial_ = trial;
  scales_ = options_.scale && scorer_->can_scale() && template_ == nullptr;
  if (!scales_) return;
  scaling_ = {free_number(1)};
  scale_and_shift(scaling_, 1, 1, problem_.language);
}

bool Grader::grade(Member& member) {
  Expression& formula = member.formula;
  const std::size_t nodes = formula.size();
  member.grade = {};
  if (nodes > trial_.longest) return false;
  member.grade.constants = static_cast<std::uint16_t>(count_free_constants(formula));
  if (member.grade.constants > trial_.most_constants) return false;

  // A formula that has no room for a scale and an offset competes without them.
  std::optional<int> complexity;
  if (scales_) {
    append(formula, ExpressionView(scaling_).subspan(1));
    formula[nodes + 1].size = static_cast<std::uint16_t>(nodes + 2);
    formula[nodes + 3].size = static_cast<std::uint16_t>(nodes + 4);
    complexity = problem_.admits(formula);
    formula.resize(nodes);
  }
  member.grade.scaled = complexity.has_value();
  if (!complexity) complexity = problem_.admits(formula);
  if (!complexity) return false;

  meter_.count(0, overhead::grading(nodes));
  member.grade.complexity = *complexity;
  set_loss(member, member.grade.scaled ? scorer_->scaled_loss(formula)
                                       : ScaledLoss{scorer_->loss(formula)});
  return member.grade.is_valid();
}

void Grader::fit(Member& member) {
  if (std::exchange(member.grade.fitted, true) || options_.fit_steps == 0 ||
      member.grade.constants == 0) {
    return;
  }
  meter_.count(0, overhead::fitting);
  const FitOptions how{static_cast<int>(options_.fit_steps), options_.fit_tolerance,
                       member.grade.scaled};
  const ScaledLoss result = scorer_->fit(member.formula, how);
  if (result.loss < invalid_loss) set_loss(member, result);
}

void Grader::set_loss(Member& member, const ScaledLoss& result) const {
  Grade& grade = member.grade;
  grade.level = loss_level(result.loss);
  grade.penalty = options_.parsimony * static_cast<double>(member.formula.size());
  grade.scale = result.scale;
  grade.offset = result.offset;
}

void Grader::simplify(Expression& formula) {
  meter_.count(0, simplification_work(formula));
  const Expression simpler =
      parts_ ? parts_->simplify(formula).value_or(formula) : simplifier_.simplify(formula);
  formula = simpler;  // A copy, so that the formula keeps its capacity.
}

void Grader::restate(Expression& formula) {
  meter_.count(0, simplification_work(formula));
  formula = (parts_ ? parts_->restate(formula) : simplifier_.restate(formula)).value_or(formula);
}

void Grader::recast(Expression& formula) {
  if (parts_) formula = parts_->recast(formula).value_or(formula);
}

void Grader::unscale(Expression& formula) const {
  while (scales_ && peel(formula, problem_.language)) {
  }
}

void Grader::loosen(Expression& formula) const {
  unscale(formula);
  if (template_ == nullptr) return free_all_but_exponents(formula, problem_.language);
  auto bodies = template_->form().split(formula);
  if (!bodies) return;
  for (Expression& body : *bodies) free_all_but_exponents(body, problem_.language);
  formula = template_->form().assemble(*bodies);
}

}  // namespace lawsmith::evolutionary
