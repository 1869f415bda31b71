#include "experiment/definitions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "experiment/values.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::core {
namespace {

struct Head {
  std::string name;
  NameList arguments;
};

bool is_plain_name(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  };
  return !text.empty() && is_letter(text[0]) &&
         std::ranges::all_of(text, [&](char c) { return is_letter(c) || is_digit(c); });
}

Head read_head(const Tree& item) {
  const std::string_view text = item.key;
  const std::size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) {
    item.key_place.fail(fmt::format("write a definition as `name(x, y): formula`, not as {}.",
                                    in_quotes(item.key)));
  }
  const auto name_in = [&](std::string_view part) {
    std::string name(trimmed(part));
    if (is_plain_name(name)) return name;
    item.key_place.fail(fmt::format(
        "in {}, {} is not a name: use ASCII letters, digits and _, and start with no digit.",
        in_quotes(item.key), in_quotes(name)));
  };
  Head head{name_in(text.substr(0, open))};
  for (const std::string& part : split(text.substr(open + 1, text.size() - open - 2), ',')) {
    const std::string name = name_in(part);
    if (std::ranges::count(head.arguments, name) > 0) {
      item.key_place.fail(
          fmt::format("{} has two arguments called {}.", head.name, in_quotes(name)));
    }
    head.arguments.push_back(name);
    if (head.arguments.size() > max_arity) {
      item.key_place.fail(fmt::format("{} has more than {} arguments.", head.name, max_arity));
    }
  }
  return head;
}

/// `pending` is the operator being defined, and then those below it.
Definition read_body(const std::string& text, const Head& head, const std::vector<Operator>& known,
                     std::span<const Operator> pending) {
  // With every operator allowed, `x^2` is read as the fastest one that fits.
  NameList names;
  for (const Operator& record : known) names.push_back(record.name);
  const Language language(known, names, head.arguments);
  Definition definition = as_definition(parse(text, language), language);
  for (const Operator& record : pending) {
    if (std::ranges::count(definition.operators, record.name) == 0) continue;
    throw InputError(fmt::format(
        "it uses {}. A definition can use only those above it.",
        record.name == head.name ? "itself" : in_quotes(record.name) + ", which comes later"));
  }
  return definition;
}

}  // namespace

std::vector<Operator> read_definitions(std::span<const Tree> items, std::vector<Operator> known) {
  if (items.size() > max_definitions) {
    items[max_definitions].key_place.fail(
        fmt::format("an experiment can define at most {} operators.", max_definitions));
  }
  const std::size_t first = known.size();
  std::vector<Head> heads;
  for (const Tree& item : items) {
    const Head& head = heads.emplace_back(read_head(item));
    if (head.name == "pi" || std::ranges::count(known, head.name, &Operator::name) > 0) {
      item.key_place.fail(
          fmt::format("the name {} is taken. Choose another.", in_quotes(head.name)));
    }
    known.push_back({.name = head.name,
                     .help = read_text(item, "the formula of " + head.name),
                     .arity = head.arguments.size()});
  }

  const std::span<Operator> defined = std::span(known).subspan(first);
  for (std::size_t i = 0; i < items.size(); ++i) {
    try {
      defined[i].definition = std::make_shared<Definition>(
          read_body(items[i].text, heads[i], known, defined.subspan(i)));
    } catch (const InputError& error) {
      items[i].place.fail(fmt::format("in the definition of {}: {}", heads[i].name, error.what()));
    }
    try {
      const Language compiles(known, {}, {});
    } catch (const InputError& error) {
      items[i].place.fail(error.what());
    }
  }
  return {defined.begin(), defined.end()};
}

}  // namespace lawsmith::core
