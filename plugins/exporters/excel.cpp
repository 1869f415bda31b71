#include <algorithm>
#include <cctype>

#include "code.hpp"
#include "formats.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::exporters {
namespace {

// Excel's limits.
constexpr std::size_t longest_cell_formula = 8192;
constexpr std::size_t longest_cell_text = 255;
constexpr std::ptrdiff_t deepest_cell_calls = 64;

Notation excel_notation() {
  FormTable forms = with_usual_forms({{"add", "$1+$2"},
                                      {"sub", "$1-$2"},
                                      {"pow", "IF(AND($1<0,$2<>INT($2)),NA(),IF($2=0,1,$1^$2))"},
                                      {"cbrt", "SIGN($1)*ABS($1)^(1/3)"},
                                      {"log", "LN($1)"},
                                      {"log2", "LOG($1,2)"},
                                      // Unlike LN(1+x), this keeps the digits of a small x.
                                      {"log1p", "2*ASINH($1/(2*SQRT(1+$1)))"},
                                      {"sinc", "IF($1=0,1,SIN($1)/$1)"},
                                      {"relu", "MAX($1,0)"},
                                      {"floor", "INT($1)"},
                                      {"ceil", "-INT(-$1)"},
                                      {"round", "IF(MOD($1,1)=0.5,2*ROUND($1/2,0),ROUND($1,0))"},
                                      {"mod", "MOD($1,$2)"},
                                      {"min", "MIN($1,$2)"},
                                      {"max", "MAX($1,$2)"},
                                      {"clamp", "MIN(MAX($1,$2),$3)"},
                                      {"where", "IF(COUNT($2,$3)<2,NA(),IF($1>0,$2,$3))"}},
                                     "^", "", "");
  for (const std::string& name :
       words_of(fmt::format("{} erf erfc gamma abs sign", usual_functions))) {
    std::string capitals = name;
    for (char& c : capitals) c = c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
    forms.emplace(name, capitals + "($1)");
  }
  add_conditions(forms, "IF({},1,0)", "AND($1>0,$2>0)", "OR($1>0,$2>0)",
                 {{"equal", "$1 = $2"}, {"not_equal", "$1 <> $2"}});
  return {.format = "excel",
          .forms = forms,
          .plain_power = "$1^$2",
          .has_odd_roots = true,
          .whole = "$1",
          .fraction = "$1/$2",
          .pi = "PI()",
          .infinity = "NA()",
          .nan = "NA()"};
}

/// A2, B2, ... Z2, AA2, ...
std::string cell(std::size_t column) {
  std::string name = "2";
  for (++column; column > 0; column = (column - 1) / 26)
    name.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  return name;
}

std::string cell_text(const std::string& label) {
  const std::u32string points = code_points(label);
  const auto is_control = [](char32_t c) { return c < ' ' || (c >= 0x7F && c < 0xA0); };
  if (points.size() > longest_cell_text || std::ranges::any_of(points, is_control)) {
    throw InputError(
        fmt::format("a cell formula cannot hold a label with a control character or over {} "
                    "characters, such as {}.",
                    longest_cell_text, string_literal(label.substr(0, 60))));
  }
  std::string text = "\"";
  for (const char c : label) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

/// Without EXACT, MATCH would ignore case and read `*` as a wildcard.
std::string look_up_in_cell(const ExportedModel& model, const std::vector<double>& values,
                            const Notation& notation) {
  NameList labels;
  for (const std::string& label : model.labels) labels.push_back(cell_text(label));
  std::string numbers = number_list(values, notation);
  std::erase(numbers, ' ');
  return fmt::format("INDEX({{{}}},1,MATCH(1,--EXACT({},{{{}}}),0))", numbers,
                     cell(model.inputs().size()), joined(labels, ","));
}

std::ptrdiff_t depth_of_calls(std::string_view formula) {
  std::string open;  // 'f' for a function's bracket.
  std::ptrdiff_t deepest = 0;
  bool is_quoted = false;
  char previous = '=';
  for (const char c : formula) {
    is_quoted ^= c == '"';
    if (!is_quoted && c == ')' && !open.empty()) open.pop_back();
    if (!is_quoted && c == '(') {
      open += std::isalnum(static_cast<unsigned char>(previous)) != 0 ? 'f' : '(';
      deepest = std::max(deepest, std::ranges::count(open, 'f'));
    }
    previous = c;
  }
  return deepest;
}

struct ExcelExporter : Exporter {
  [[nodiscard]] std::string write(const ExportedModel& model) const override {
    const Notation notation = excel_notation();
    NameList variables;
    for (std::size_t i = 0; i < model.inputs().size(); ++i) variables.push_back(cell(i));
    for (const std::vector<double>& values : model.separate_constants)
      variables.push_back(look_up_in_cell(model, values, notation));
    std::string formula = '=' + write_formula(model, notation, variables).value;
    if (code_points(formula).size() > longest_cell_formula ||
        depth_of_calls(formula) > deepest_cell_calls) {
      throw InputError(fmt::format(
          "the formula does not fit in a cell, which holds {} characters and {} levels of calls.",
          longest_cell_formula, deepest_cell_calls));
    }
    return formula;
  }
};

}  // namespace

void add_excel(Plugin& plugin) {
  plugin.add<ExcelExporter>("excel", "A cell formula, with the inputs in A2, B2 and so on.");
}

}  // namespace lawsmith::exporters
