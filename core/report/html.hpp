#pragma once

#include <fmt/core.h>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace lawsmith::core {

/// Markup. Text becomes markup only by being escaped, which makes it safe between tags and in an
/// attribute with double quotes.
class Html {
 public:
  Html() = default;
  // NOLINTBEGIN(*-explicit-*): so that plain text may stand wherever markup does.
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  Html(std::integral auto number) : markup_(std::to_string(number)) {}
  // NOLINTEND(*-explicit-*)

  /// Fills each `{}` of a literal with a part: `Html::of("<td>{}</td>", name)`.
  template <std::size_t size, class... Parts>
  static Html of(const char (&pattern)[size], const Parts&... parts) {
    Html html;
    html.markup_ = fmt::format(fmt::runtime(pattern), Html(parts).markup_...);
    return html;
  }

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  [[nodiscard]] const std::string& markup() const { return markup_; }
  [[nodiscard]] std::size_t size() const { return markup_.size(); }
  [[nodiscard]] bool empty() const { return markup_.empty(); }

 private:
  std::string markup_;
};

/// A printed number such as `-2.5e-07`, split for typesetting, with true minus signs.
struct Scientific {
  explicit Scientific(std::string_view printed);

  std::string mantissa;
  std::string exponent;  ///< Empty if it has none.
};

/// With a power of ten where it needs one, and a dash for no number. 0 digits means all.
Html number_html(std::optional<double> value, int digits = 0);
/// "1,000,000".
std::string with_commas(std::size_t count);
/// A term and its description for a `<dl>`; nothing if the description is empty.
Html fact(const Html& term, const Html& description);
/// A paragraph in small print.
Html remark(const Html& text);

/// One of several siblings, of which the page shows one at a time. An element with
/// `data-shows="ID"` chooses it, and so does the address `#ID`.
Html pane(std::string_view id, bool is_shown, const Html& content);
/// A button that chooses a pane.
Html tab(std::string_view id, const Html& label);

}  // namespace lawsmith::core
