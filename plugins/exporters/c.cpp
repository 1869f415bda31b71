#include "code.hpp"
#include "formats.hpp"

namespace lawsmith::exporters {
namespace {

/// Those of C and of C++, and the short or lower-case macros that compilers and headers define.
constexpr std::string_view c_keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq "
    "I complex errno i386 linux math_errhandling stderr stdin stdout unix";

/// <math.h> has many macros, such as M_PI and HUGE_VAL, and systems differ in which.
std::string possible_macros(const ExportedModel& model, const Notation& notation) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string words;
  const Signature plain(model, notation, "");
  for (const std::string& name : words_of(joined(plain.variables) + ' ' + plain.label)) {
    if (name.starts_with("M_") || (name.size() > 2 && is_capital(name[0]) && is_capital(name[1])))
      words += ' ' + name;
  }
  return words;
}

Notation c_notation() {
  FormTable forms = with_usual_forms(
      {{"pow", "isunordered($1, $2) ? NAN : pow($1, $2)"},
       {"square", "$1*$1"},
       {"cube", "$1*$1*$1"},
       {"cbrt", "cbrt($1)"},
       {"sinc", "$1 == 0 ? 1 : sin($1)/$1"},
       {"erf", "erf($1)"},
       {"erfc", "erfc($1)"},
       {"gamma", "tgamma($1)"},
       {"abs", "fabs($1)"},
       {"sign", "$1 > 0 ? 1 : $1 < 0 ? -1 : $1"},
       {"relu", "$1 < 0 ? 0 : $1"},
       {"round", "nearbyint($1)"},
       {"mod", "copysign(fmod($1, $2) + (fmod($1, $2) != 0 && ($1 < 0) != ($2 < 0) ? $2 : 0), $2)"},
       {"min", "isunordered($1, $2) ? NAN : fmin($1, $2)"},
       {"max", "isunordered($1, $2) ? NAN : fmax($1, $2)"},
       {"clamp", "isunordered($1, $2) || isnan($3) ? NAN : fmin(fmax($1, $2), $3)"},
       {"where", "isunordered($1, $2) || isnan($3) ? NAN : $1 > 0 ? $2 : $3"}},
      "");
  add_conditions(forms, "isunordered($1, $2) ? NAN : {} ? 1.0 : 0.0", "$1 > 0 && $2 > 0",
                 "$1 > 0 || $2 > 0");
  return {.format = "c",
          .forms = forms,
          .plain_power = "pow($1, $2)",
          .infinity = "HUGE_VAL",
          .nan = "(double)NAN",
          .assignment = "const double $1 = $2;"};
}

struct CExporter : Exporter {
  [[nodiscard]] std::string write(const ExportedModel& model) const override {
    const Notation notation = c_notation();
    const Signature signature(model, notation,
                              std::string(c_keywords) + possible_macros(model, notation));
    const WrittenFormula formula = write_formula(model, notation, signature.variables);

    std::string comments = describe(model, signature, "//");
    NameList parameters;
    NameList lines;
    for (const std::string& input : signature.inputs) parameters.push_back("double " + input);
    if (!signature.label.empty()) {
      parameters.push_back("int " + signature.label);
      lines.push_back(fmt::format("if ({0} < 0 || {0} >= {1}) return NAN;", signature.label,
                                  model.labels.size()));
    }
    for (std::size_t i = 0; i < model.labels.size(); ++i) {
      comments +=
          fmt::format("// {} is {} for {}.\n", signature.label, i, string_literal(model.labels[i]));
    }
    for (std::size_t i = 0; i < signature.constants.size(); ++i) {
      lines.push_back(fmt::format("static const double _values{}[] = {{{}}};", i + 1,
                                  number_list(model.separate_constants[i], notation)));
      lines.push_back(fmt::format("const double {} = _values{}[{}];", signature.constants[i], i + 1,
                                  signature.label));
    }
    const std::string body =
        fmt::format("{}  return {};\n", indented(formula.assignments, 2), formula.value);
    const std::set<std::string> used = words_of(body);
    for (const std::string& variable : signature.variables) {
      if (!used.contains(variable)) lines.push_back(fmt::format("(void){};", variable));
    }
    return fmt::format("#include <math.h>\n\n{}double model({}) {{\n{}{}}}\n", comments,
                       parameters.empty() ? "void" : joined(parameters), indented(lines, 2), body);
  }
};

}  // namespace

void add_c(Plugin& plugin) { plugin.add<CExporter>("c", "A function of doubles, in C99."); }

}  // namespace lawsmith::exporters
