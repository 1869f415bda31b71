#include "reading.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {

using Indices = std::vector<std::uint32_t>;

TEST_CASE("named columns are kept as labels") {
  const core::Table table =
      table_from("material (grade),run,y\nsteel,1,1\n1A,01,2\nNA,1,3\nsteel,,4\n",
                 {.label_columns = {"material", "run", "absent"}});
  constexpr std::uint32_t missing = core::ColumnLabels::missing;
  const auto labels = [&](std::size_t column) {
    return table.columns[column].labels.value_or(core::ColumnLabels());
  };
  CHECK(labels(0).texts == Words{"steel", "1A"});
  CHECK(labels(0).indices == Indices{0, 1, missing, 0});
  CHECK(labels(1).texts == Words{"1", "01"});
  CHECK(labels(1).indices == Indices{0, 1, 0, missing});
  CHECK_FALSE(table.columns[1].is_numeric());
  CHECK_THROWS_AS(table.require_numbers(table.columns[1]), InputError);
  CHECK_FALSE(table.columns[2].labels);
}

TEST_CASE("a name means the column called exactly that, or else those with a unit") {
  const core::Table table = table_from("a (m),a,b (m),b [s]\n1,2,3,4\n", {.label_columns = {"b"}});
  CHECK(table.columns_called("a") == std::vector<std::size_t>{1});
  CHECK(table.columns_called("b") == std::vector<std::size_t>{2, 3});
  CHECK(table.columns_called("c").empty());
  CHECK_FALSE(table.columns[2].labels);
}

TEST_CASE("a row of units is kept, without brackets") {
  Words units;
  for (const auto& column :
       table_from("a,b,c,d,e,f\n(mm),[m/s],kN,[-],(J/(kg K)),(m)/(s)\n1,2,3,4,5,6\n").columns) {
    units.push_back(column.unit);
  }
  CHECK(units == Words{"mm", "m/s", "kN", "", "J/(kg K)", "(m)/(s)"});
}

TEST_CASE("with every row kept, the rows line up with the file") {
  for (const auto& [text, expected] : TextPairs{
           {"x\n\n1\n3\n\n \n", "x: nan 1 3"},
           {"x\n1\n\"\"\n", "x: 1 nan"},
           {"x,y\n1,2\n,\n\n", "x: 1 nan; y: 2 nan"},
           {"Title\n\nx,y\nmm,kN\n\n1,2\n\n# cooled\n#5,6\n3,4\n",
            "x: 1 nan nan nan 3; y: 2 nan nan nan 4"},
           {"id,x\nCA,1\nSD,2\n", "x: 1 2"},
           {"id,x\na,1\nMean,2\nb,3\nTotal,4\n", "x: 1 2 3 4"},
           {"id,x\n#1,1\nb,2\n#3,3\n", "x: 1 2 3"},
           {"id,x\n#1,1\n#2,2\n", "x: 1 2"},
           {"x,y\n1,2\n3,4\n\nTotal,6\nEnd\n\n", "x: 1 3 nan nan nan; y: 2 4 nan nan nan"},
       }) {
    CAPTURE(text);
    CHECK(reading_of(text, {.rows = core::Rows::every}) == expected);
  }
}

}  // namespace lawsmith::test
