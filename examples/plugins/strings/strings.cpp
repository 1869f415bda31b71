#include <algorithm>
#include <array>
#include <lawsmith/value_family.hpp>
#include <numeric>

using namespace lawsmith;

/// A value is plain bytes, so a string has a fixed room. What does not fit is cut off.
struct Word {
  static constexpr std::size_t room = 23;

  Word() = default;
  Word(const std::string& text) : length(std::min(text.size(), room)) {
    text.copy(letters.data(), length);
  }
  [[nodiscard]] std::string text() const { return {letters.data(), length}; }

  std::uint8_t length = 0;
  std::array<char, room> letters{};
};

struct Words : ValueType {
  std::size_t size() const override { return sizeof(Word); }
  std::optional<Constant> parse(std::string_view text) const override {
    if (text.size() > Word::room) return std::nullopt;
    return Constant::of(Word(std::string(text)));
  }
  std::string print(const Constant& value) const override { return value.as<Word>().text(); }
  Constant draw(Random& random) const override { return mutate({}, 1, random); }
  /// Inserts, removes or replaces one letter.
  Constant mutate(const Constant& value, double /*temperature*/, Random& random) const override {
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz._-@";
    std::string text = print(value);
    const std::size_t place = random.below(text.size() + 1);
    const std::size_t removed = place < text.size() ? random.below(2) : 0;
    const std::size_t inserted = removed > 0 ? random.below(2) : 1;
    return Constant::of(Word(text.replace(place, removed, inserted, random.pick(alphabet))));
  }
};

double edit_distance(const Word& a, const Word& b) {
  std::array<int, Word::room + 1> edits{};  // From the letters of a so far to each start of b.
  std::iota(edits.begin(), edits.end(), 0);
  for (std::size_t i = 0; i < a.length; ++i) {
    int diagonal = edits[0]++;
    for (std::size_t j = 0; j < b.length; ++j) {
      const int replacing = diagonal + (a.letters[i] == b.letters[j] ? 0 : 1);
      diagonal = edits[j + 1];
      edits[j + 1] = std::min({replacing, edits[j] + 1, diagonal + 1});
    }
  }
  return edits[b.length];
}

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Words>("string", "Text of up to 23 bytes.");
  ValueFamily<Word> words(plugin, "string");
  words.add_operator(
      {.name = "join", .help = "a, then b", .role = Role::sum, .facts = {.associative = true}},
      [](Word a, Word b) -> Word { return a.text() + b.text(); });
  words.add_operator({.name = "initial", .help = "The first letter"},
                     [](Word a) -> Word { return a.text().substr(0, 1); });
  words.add_operator({.name = "reverse", .help = "From the end to the start"}, [](Word a) {
    std::reverse(a.letters.begin(), a.letters.begin() + a.length);
    return a;
  });
  words.add_loss("edits", "Letters to insert, remove or replace", edit_distance);
}
