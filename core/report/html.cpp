#include "report/html.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace lawsmith::core {
namespace {

std::string with_true_minus(std::string_view number) {
  return number.starts_with('-') ? "−" + std::string(number.substr(1)) : std::string(number);
}

void append_escaped(std::string_view line, std::string& markup) {
  for (const char letter : printable(line)) {
    if (std::string_view("<>&\"").find(letter) == std::string_view::npos) {
      markup += letter;
    } else {
      markup += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
}

}  // namespace

Html::Html(std::string_view text) {
  for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;) {
    append_escaped(text.substr(0, end), markup_);
    markup_ += text[end];
    text.remove_prefix(end + 1);
  }
  append_escaped(text, markup_);
}

Scientific::Scientific(std::string_view printed) {
  const std::size_t mark = printed.find('e');
  mantissa = with_true_minus(printed.substr(0, mark));
  if (mark == std::string_view::npos) return;
  exponent = with_true_minus(std::to_string(std::stoi(std::string(printed.substr(mark + 1)))));
}

Html number_html(std::optional<double> value, int digits) {
  if (!value || !std::isfinite(*value)) return "–";
  const Scientific number(digits == 0 ? fmt::format("{}", *value)
                                      : fmt::format("{:.{}g}", *value, digits));
  if (number.exponent.empty()) return number.mantissa;
  return Html::of("{}×10<sup>{}</sup>", number.mantissa, number.exponent);
}

std::string with_commas(std::size_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

Html fact(const Html& term, const Html& description) {
  if (description.empty()) return {};
  return Html::of("<div><dt>{}</dt><dd>{}</dd></div>", term, description);
}

Html remark(const Html& text) { return Html::of(R"(<p class="remark">{}</p>)", text); }

Html pane(std::string_view id, bool is_shown, const Html& content) {
  return Html::of("<div class=\"pane\" id=\"{}\"{}>{}</div>\n", id, is_shown ? "" : " hidden",
                  content);
}

Html tab(std::string_view id, const Html& label) {
  return Html::of(R"(<button type="button" data-shows="{}">{}</button>)", id, label);
}

}  // namespace lawsmith::core
