#include "run/row_sample.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/digest.hpp"
#include "lawsmith/archive.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/sampling.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t most_sampled_rows = 2000;
constexpr std::size_t fewest_sampled_rows = 50;
constexpr std::size_t most_sampled_cells = 60'000;

/// A sample as its file holds it.
struct SampleCells {
  std::uint64_t learnt = 0;
  std::uint64_t targets = 0;  // They come before the inputs.
  NameList names;
  std::vector<std::vector<double>> columns;
  std::string category;
  NameList labels;  // One for each row, or none.

  void persist(Archive& archive) { archive(learnt, targets, names, columns, category, labels); }

  void append(const Dataset& data, const std::vector<std::size_t>& rows) {
    targets = data.targets.size();
    columns.resize(targets + data.inputs.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const DataColumn& column = i < targets ? data.targets[i] : data.inputs[i - targets];
      if (i == names.size()) names.push_back(column.name);
      for (const std::size_t row : rows) columns[i].push_back(column.numbers[row]);
    }
    if (!data.category) return;
    category = data.category->name;
    for (const std::size_t row : rows)
      labels.push_back(data.category->texts[data.category->indices[row]]);
  }

  [[nodiscard]] bool is_sound() const {
    if (targets == 0 || targets > columns.size() || names.size() != columns.size()) return false;
    const std::size_t rows = columns[0].size();
    return learnt > 0 && learnt <= rows && rows <= most_sampled_rows &&
           (labels.empty() || labels.size() == rows) &&
           std::ranges::all_of(columns, [&](const auto& each) { return each.size() == rows; });
  }

  [[nodiscard]] RowSample to_sample() const {
    Dataset data{.source = "the run's sample"};
    for (std::size_t i = 0; i < columns.size(); ++i)
      (i < targets ? data.targets : data.inputs)
          .push_back({names[i], make_column<double>(columns[i])});
    data.lines.resize(columns[0].size());
    std::iota(data.lines.begin(), data.lines.end(), 0);
    if (!labels.empty()) {
      std::vector<std::uint32_t> first_alike;
      std::map<std::string_view, std::uint32_t> first_rows;
      first_alike.reserve(labels.size());
      for (const std::string& label : labels)
        first_alike.push_back(first_rows.emplace(label, first_alike.size()).first->second);
      data.category = make_labels(category, labels, std::move(first_alike));
    }
    return {std::move(data), learnt};
  }
};

std::string sample_heading(std::string_view body) {
  return fmt::format("lawsmith-sample 1 {}\n", digest_of(body));
}

}  // namespace

std::vector<std::size_t> scattered_rows(std::size_t rows, std::size_t most) {
  return stratified_sample(rows, most, Random{rows});
}

std::optional<RowSample> sample_rows(const Dataset& learnt,
                                     const std::optional<Dataset>& held_out) {
  if (!learnt.targets[0].values.empty()) return std::nullopt;
  const std::size_t most =
      std::clamp(most_sampled_cells / (learnt.targets.size() + learnt.inputs.size()),
                 fewest_sampled_rows, most_sampled_rows);
  const std::size_t kept_for_held_out = held_out ? std::min(held_out->rows(), most / 4) : 0;
  SampleCells cells{.learnt = std::min(learnt.rows(), most - kept_for_held_out)};
  cells.append(learnt, scattered_rows(learnt.rows(), cells.learnt));
  if (held_out) cells.append(*held_out, scattered_rows(held_out->rows(), most - cells.learnt));
  return cells.to_sample();
}

std::string encode(const RowSample& sample) {
  SampleCells cells{.learnt = sample.learnt};
  cells.append(sample.data, sample.data.lines);
  Archive archive;
  archive(cells);
  return sample_heading(archive.saved()) + archive.saved();
}

RowSample decode_sample(std::string_view bytes, const std::string& file) {
  const std::string_view body = bytes.substr(bytes.find('\n') + 1);
  SampleCells cells;
  if (bytes.starts_with(sample_heading(body))) Archive{body}(cells);
  if (!cells.is_sound()) throw InputError(file + " is damaged, or comes from a newer release.");
  return cells.to_sample();
}

}  // namespace lawsmith::core
