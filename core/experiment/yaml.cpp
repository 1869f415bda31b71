#include "experiment/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "base/strings.hpp"

namespace lawsmith::core {
namespace {

using Shape = Tree::Shape;

/// yaml-cpp lets an unclosed quote swallow the rest of the file.
bool starts_unclosed_quote(std::string_view text) {
  if (text.starts_with('&')) text = trimmed(text.substr(std::min(text.find(' '), text.size())));
  if (!text.starts_with('"') && !text.starts_with('\'')) return false;
  const std::string_view escape = text[0] == '"' ? "\\" : "''";
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text.substr(i).starts_with(escape)) {
      ++i;
    } else if (text[i] == text[0]) {
      return false;
    }
  }
  return true;
}

/// Builds from the parser's events, so that limits hold before anything large exists.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, std::shared_ptr<const Source> source)
      : text_(text), source_(std::move(source)) {}

  Tree take() { return std::move(root_); }
  [[nodiscard]] Place place(const YAML::Mark& mark) const {
    return {source_, mark.line + 1, mark.column + 1};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true)) place(mark).fail("expected the end of the experiment.");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({Shape::empty, place(mark)}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) place(mark).fail("an alias cannot stand inside its own anchor.");
    count_all(found->second, open_.size(), place(mark));
    add(found->second, YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (starts_unclosed_quote(text_.substr(std::min<std::size_t>(mark.pos, text_.size())))) {
      place(mark).fail("this quote is never closed.");
    }
    add(Tree::scalar(value, place(mark)), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Shape::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Shape::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Tree tree;
    YAML::anchor_t anchor;
    std::optional<Tree> key;  // Waits for its value.
    std::set<std::string> keys;
  };

  static void check_depth(std::size_t depth, const Place& at) {
    if (depth > max_yaml_depth) {
      at.fail(fmt::format("nested deeper than the limit of {} levels.", max_yaml_depth));
    }
  }

  void count(const Tree& tree, const Place& at) {
    bytes_ += tree.text.size() + tree.key.size();
    if (++values_ > max_yaml_values || bytes_ > max_yaml_expanded_megabytes << 20U) {
      at.fail(fmt::format("past the limit of {} values or {} MB, with aliases written out.",
                          max_yaml_values, max_yaml_expanded_megabytes));
    }
  }

  void count_all(const Tree& tree, std::size_t depth, const Place& at) {
    check_depth(depth, at);
    count(tree, at);
    for (const Tree& item : tree.items) count_all(item, depth + 1, at);
  }

  void open(Shape shape, const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.push_back({{shape, place(mark)}, anchor});
    check_depth(open_.size(), place(mark));
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    add(std::move(done.tree), done.anchor);
  }

  void add(Tree tree, YAML::anchor_t anchor) {
    count(tree, tree.place);
    if (anchor != YAML::NullAnchor) anchored_[anchor] = tree;
    if (open_.empty()) {
      root_ = std::move(tree);
    } else if (open_.back().tree.shape == Shape::list) {
      open_.back().tree.items.push_back(std::move(tree));
    } else {
      add_to_map(open_.back(), std::move(tree));
    }
  }

  static void add_to_map(Open& map, Tree tree) {
    if (!map.key) {
      if (tree.shape != Shape::scalar) tree.reject("a key", "a name");
      if (!map.keys.insert(tree.text).second) {
        tree.place.fail(fmt::format("the key {} is given twice.", in_quotes(tree.text)));
      }
      map.key = std::move(tree);
      return;
    }
    tree.key = map.key->text;
    tree.key_place = map.key->place;
    // An empty value's own mark points at the next key.
    if (tree.shape == Shape::empty) tree.place = tree.key_place;
    map.tree.items.push_back(std::move(tree));
    map.key.reset();
  }

  std::string_view text_;
  std::shared_ptr<const Source> source_;
  Tree root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Tree> anchored_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
  bool started_ = false;
};

/// yaml-cpp would write a carriage return bare, and it would be read back as the end of a line.
YAML::Emitter& emit_text(YAML::Emitter& out, const std::string& text) {
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; }))
    out << YAML::DoubleQuoted;
  return out << text;
}

void emit(YAML::Emitter& out, const Tree& tree) {
  const auto is_leaf = [](const Tree& item) { return item.items.empty(); };
  switch (tree.shape) {
    case Shape::empty:
      out << YAML::Null;
      break;
    case Shape::scalar:
      emit_text(out, tree.text);
      break;
    case Shape::list:
      if (std::ranges::all_of(tree.items, is_leaf)) out << YAML::Flow;
      out << YAML::BeginSeq;
      for (const Tree& item : tree.items) emit(out, item);
      out << YAML::EndSeq;
      break;
    case Shape::map:
      if (tree.items.empty()) out << YAML::Flow;
      out << YAML::BeginMap;
      for (const Tree& item : tree.items)
        emit(emit_text(out << YAML::Key, item.key) << YAML::Value, item);
      out << YAML::EndMap;
  }
}

/// yaml-cpp's own words seldom name these causes.
std::string_view hint(const YAML::Exception& error, std::string_view text) {
  if (error.msg.find("alias") != std::string::npos) {
    return " Write operators by name, or in quotes: \"*\".";
  }
  const std::vector<std::string> lines = split(text, '\n');
  if (error.mark.line < 0 || error.mark.line >= std::ssize(lines)) return "";
  const auto number = static_cast<std::size_t>(error.mark.line);
  const std::string& line = lines[number];
  if (line.find('\t') < line.find_first_not_of(" \t")) return " Indent with spaces, not tabs.";
  if (line.starts_with("```")) return " Remove the Markdown fence.";
  // It hides the colon before it, which shows only on the next line.
  const std::string nearby = number > 0 ? lines[number - 1] + line : line;
  if (nearby.find("\u00A0") != std::string::npos) {
    return " This line or the one above holds a no-break space; use a plain one.";
  }
  return "";
}

/// YAML lets a lone carriage return end a line, but yaml-cpp reads on, even in a comment.
std::string with_line_feeds(std::string_view text) {
  std::string result(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    if (result[i] == '\r' && result[i + 1] != '\n') result[i] = '\n';
  }
  return result;
}

}  // namespace

Tree parse_yaml(std::string_view text, const std::shared_ptr<const Source>& source) {
  const std::string plain = with_line_feeds(without_byte_order_mark(text));
  text = plain;
  const std::string_view valid = text.substr(0, std::min(find_invalid_utf8(text), text.find('\0')));
  if (valid.size() < text.size()) {
    const Place end{source, static_cast<int>(std::ranges::count(valid, '\n') + 1),
                    static_cast<int>(valid.size() - valid.rfind('\n'))};
    end.fail("this is not UTF-8 text.");
  }
  // yaml-cpp scans a whole bracketed list, at hundreds of bytes a token, before its first event.
  const auto opens_value = [](char letter) {
    return letter == '[' || letter == '{' || letter == ',';
  };
  if (std::cmp_greater(std::ranges::count_if(text, opens_value), max_yaml_values)) {
    Place{source, 1, 1}.fail(fmt::format("past the limit of {} values.", max_yaml_values));
  }
  TreeBuilder builder(text, source);
  try {
    std::istringstream stream(std::string(text) + '\n');
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    builder.place(error.mark)
        .fail(fmt::format("not valid YAML: {}.{}", error.msg, hint(error, text)));
  }
  return builder.take();
}

std::string to_yaml(const Tree& tree) {
  YAML::Emitter out;
  emit(out, tree);
  return out.c_str();
}

}  // namespace lawsmith::core
