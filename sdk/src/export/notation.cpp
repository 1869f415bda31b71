#include "lawsmith/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "export/form.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::notation {
namespace {

/// Python reads 200 brackets inside one another, and C promises 63. A form may add several.
constexpr std::size_t deepest_line = 16;

/// The text of a subtree.
struct Piece {
  std::string text;
  Grip grip = Grip::primary;
  std::size_t depth = 0;        ///< Operations inside one another. With none it is cheap to repeat.
  bool is_literal = false;      ///< A number of the language's own.
  bool varies = false;          ///< It holds a variable.
  std::optional<double> value;  ///< Of a real constant.
};

/// For `+ - * /` and a leading `-`: the grip of the result, and that which each operand needs.
struct Infix {
  Grip result;
  std::array<Grip, 2> operands;
};

/// Code keeps every bracket, since rounding depends on the order. So `-(x^2)` is safe in Excel too.
std::optional<Infix> infix_of(Role role, bool is_typeset) {
  switch (role) {
    case Role::sum:
      return Infix{Grip::sum, {Grip::sum, is_typeset ? Grip::sum : Grip::product}};
    case Role::difference:
      return Infix{Grip::sum, {Grip::sum, Grip::product}};
    case Role::product:
      return Infix{Grip::product, {Grip::product, is_typeset ? Grip::product : Grip::power}};
    case Role::quotient:
      return Infix{Grip::product, {Grip::product, Grip::power}};
    case Role::negation:
      return Infix{Grip::sign, {is_typeset ? Grip::product : Grip::primary}};
    default:
      return std::nullopt;
  }
}

class FormulaWriter {
 public:
  FormulaWriter(const ExportedModel& model, const Notation& notation)
      : language_(model.language),
        notation_(notation),
        is_typeset_(notation.typeset_operator != nullptr) {}

  WrittenFormula write(ExpressionView formula, const NameList& variables,
                       const NameList& free_constants) {
    std::vector<Piece> arguments;
    for (const std::string& text : variables) arguments.push_back({.text = text, .varies = true});
    Piece whole = walk(formula, arguments, nullptr, free_constants);
    if (whole.is_literal) make_typed(whole);
    return {std::move(assignments_), std::move(whole.text), !whole.varies};
  }

 private:
  /// `within` is the definition whose body the nodes are, if any.
  Piece walk(ExpressionView nodes, std::span<const Piece> variables, const Definition* within,
             std::span<const std::string> free_constants = {}) {
    std::vector<Piece> stack;
    for (const Node& node : nodes) {
      if (++steps_ > max_export_bytes) refuse_length();
      if (node.is_variable()) {
        stack.push_back(variables[node.index]);
      } else if (node.is_free() && !free_constants.empty()) {
        stack.push_back({.text = free_constants[0], .value = node.number()});
        free_constants = free_constants.subspan(1);
      } else if (node.is_constant()) {
        stack.push_back(literal(node));
      } else {
        const OperatorId id =
            within == nullptr ? node.index : language_.find(within->operators[node.index]).value();
        Piece result = call(language_[id], std::span(stack).last(node.arity));
        stack.resize(stack.size() - node.arity);
        stack.push_back(std::move(result));
      }
    }
    return std::move(stack.back());
  }

  Piece call(const Operator& record, std::span<Piece> arguments) {
    if (const auto own = record.forms.find(notation_.format); own != record.forms.end())
      return fill(record, own->second, std::nullopt, arguments);
    if (record.definition) {
      return is_typeset_ ? fill(record, by_name(record), std::nullopt, arguments)
                         : write_out(*record.definition, arguments);
    }
    const auto known = notation_.forms.find(record.name);
    if (known == notation_.forms.end()) {
      throw InputError(
          fmt::format("the operator '{}' has no form for '{}'. Its plugin can declare one.",
                      record.name, notation_.format));
    }
    std::string_view form = known->second;
    if (record.role == Role::power && is_plain_power(arguments[0], arguments[1]))
      form = notation_.plain_power;
    if (record.role == Role::product && is_typeset_ && could_join_digits(arguments[1].text))
      form = "$1 \\cdot $2";
    return fill(record, form, infix_of(record.role, is_typeset_), arguments);
  }

  Piece write_out(const Definition& definition, std::span<Piece> arguments) {
    std::vector<std::size_t> uses(arguments.size());
    for (const Node& node : definition.body) {
      if (node.is_variable() && ++uses[node.index] == 2) give_name(arguments[node.index]);
    }
    return walk(definition.body, arguments, &definition);
  }

  Piece fill(const Operator& record, std::string_view form, std::optional<Infix> infix,
             std::span<Piece> arguments) {
    const bool is_arithmetic = infix || form == notation_.plain_power;
    if (std::ranges::all_of(arguments, &Piece::is_literal) ||
        (notation_.typing == Notation::Typing::in_functions && !is_arithmetic)) {
      for (Piece& argument : arguments) make_typed(argument);
    }
    name_repeated(record, form, arguments);

    Piece result{.grip = infix ? infix->result : grip_of(form), .depth = 1};
    const auto add_text = [&](std::string_view text) { result.text += text; };
    read_form(form, add_text, [&](Slot slot) {
      const Piece& argument = arguments[slot.argument];
      const Grip needed = infix ? infix->operands.at(slot.argument) : Grip::primary;
      const bool has_stray_sign = !slot.is_first && argument.text.starts_with('-');
      const bool fits = slot.is_enclosed || (argument.grip >= needed && !has_stray_sign);
      add_text(fits ? argument.text
                    : filled(is_typeset_ ? "\\left($1\\right)" : "($1)", {argument.text}));
      result.depth = std::max(result.depth, argument.depth + 1);
      result.varies |= argument.varies;
    });
    if (result.text.size() + assigned_bytes_ > max_export_bytes) refuse_length();
    if (result.depth >= deepest_line) give_name(result);
    return result;
  }

  void name_repeated(const Operator& record, std::string_view form, std::span<Piece> arguments) {
    std::vector<std::size_t> uses(arguments.size());
    const auto count = [&](Slot slot) {
      if (slot.argument >= arguments.size()) {
        throw InputError(fmt::format("the '{}' form of '{}' uses ${}, which is not an argument.",
                                     notation_.format, record.name, slot.argument + 1));
      }
      if (++uses[slot.argument] == 2) give_name(arguments[slot.argument]);
    };
    read_form(
        form, [](std::string_view /*text*/) {}, count);
  }

  void give_name(Piece& piece) {
    if (notation_.assignment.empty() || piece.depth == 0) return;
    const std::string name = fmt::format("_t{}", assignments_.size() + 1);
    assignments_.push_back(filled(notation_.assignment, {name, piece.text}));
    assigned_bytes_ += assignments_.back().size();
    piece = {.text = name, .varies = piece.varies};
  }

  void make_typed(Piece& piece) const {
    if (!piece.is_literal || notation_.typed == "$1") return;
    piece = {.text = filled(notation_.typed, {piece.text}), .value = piece.value};
  }

  [[nodiscard]] bool is_plain_power(const Piece& base, const Piece& exponent) const {
    if (notation_.plain_power.empty()) return false;
    if (base.value > 0.0 && base.value != 1.0) return true;
    if (!exponent.value || !(std::abs(*exponent.value) > 0)) return false;
    const double root = std::abs(1 / *exponent.value);
    return !notation_.has_odd_roots || root < 2 || std::abs(std::fmod(root, 2) - 1) > 1e-6;
  }

  /// Side by side, `2` and `3` would read as 23, and `2` and a half as 2.5.
  static bool could_join_digits(std::string_view factor) {
    return factor.find_first_of("0123456789") == 0 || factor.starts_with("\\frac");
  }

  [[nodiscard]] std::string by_name(const Operator& record) const {
    std::string form = notation_.typeset_operator(record.name) + "\\left($1";
    for (std::size_t i = 2; i <= record.arity; ++i) form += fmt::format(", ${}", i);
    return form + "\\right)";
  }

  [[nodiscard]] Piece literal(const Node& node) const {
    Piece piece{.is_literal = true};
    if (language_.is_real()) {
      piece.value = node.number();
      piece.text = node.is_exact() ? exact(node.constant.as<ExactNumber>())
                                   : write_number(node.number(), notation_);
    } else {
      const auto [real, imaginary] = node.constant.as<std::array<double, 2>>();
      piece.text = filled(notation_.complex,
                          {write_number(real, notation_), write_number(imaginary, notation_)});
    }
    piece.grip = grip_of_number(piece.text);
    return piece;
  }

  [[nodiscard]] Grip grip_of_number(std::string_view text) const {
    const Grip sign = text.starts_with('-') ? Grip::sign : Grip::primary;
    if (!language_.is_real()) return grip_of(text);
    const bool is_compound = text.find_first_of(is_typeset_ ? "\\" : "*/") != text.npos;
    return is_compound && text != notation_.pi ? Grip::product : sign;
  }

  [[nodiscard]] std::string exact(const ExactNumber& number) const {
    const std::string top = fmt::format("{}", number.numerator).substr(number.numerator < 0);
    const std::string sign = number.numerator < 0 ? "-" : "";
    const std::string ratio =
        number.denominator == 1
            ? filled(notation_.whole, {top})
            : filled(notation_.fraction, {top, std::to_string(number.denominator)});
    if (number.pi_power == 0) return sign + ratio;
    if (top == "1" && number.denominator == 1) return sign + notation_.pi;
    return sign + ratio + (is_typeset_ ? " " : "*") + notation_.pi;
  }

  [[noreturn]] static void refuse_length() {
    throw InputError(
        fmt::format("written out in full, the formula takes over {} bytes.", max_export_bytes));
  }

  const Language& language_;
  const Notation& notation_;
  bool is_typeset_;
  std::vector<std::string> assignments_;
  std::size_t assigned_bytes_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace
}  // namespace lawsmith::notation

namespace lawsmith {

WrittenFormula write_formula(const ExportedModel& model, const Notation& notation,
                             const NameList& variables, const NameList& free_constants) {
  const bool is_complex =
      std::ranges::count(model.language.known(), "complex", &Operator::value_type) > 0;
  if (!model.language.is_real() && (!is_complex || notation.complex.empty())) {
    throw InputError(fmt::format("it takes only formulas of real {}numbers, which this is not.",
                                 notation.complex.empty() ? "" : "or complex "));
  }
  return notation::FormulaWriter(model, notation).write(model.formula, variables, free_constants);
}

std::string write_number(double value, const Notation& notation) {
  if (std::isnan(value)) return notation.nan;
  if (std::signbit(value)) return '-' + write_number(-value, notation);
  if (std::isinf(value)) return notation.infinity;
  std::string digits = fmt::format("{}", value);
  const std::size_t e = digits.find('e');
  if (e == std::string::npos && digits.find('.') == std::string::npos) digits += ".0";
  if (e != std::string::npos && notation.typeset_operator) {
    return fmt::format("{} \\times 10^{{{}}}", digits.substr(0, e),
                       std::stoi(digits.substr(e + 1)));
  }
  return notation::filled(notation.decimal, {digits});
}

}  // namespace lawsmith
