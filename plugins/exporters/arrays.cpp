#include "array_libraries.hpp"
#include "formats.hpp"

namespace lawsmith::exporters {
namespace {

constexpr std::string_view array_words = "X enumerate jax map np parameters scipy self str";

/// The parts of a Python module that evaluates a model on arrays.
class ArrayCode {
 public:
  ArrayCode(const ExportedModel& model, ArrayLibrary library, bool is_trainable)
      : model_(model),
        library_(std::move(library)),
        signature_(model, library_.notation, fmt::format("{}{}", python_keywords, array_words)) {
    NameList free_constants;
    for (const Node& node : model.formula) {
      if (is_trainable && node.is_free()) {
        free_constants.push_back(fmt::format("parameters[{}]", parameters_.size()));
        parameters_.push_back(node.number());
      }
    }
    const WrittenFormula formula =
        write_formula(model, library_.notation, signature_.variables, free_constants);
    if (is_trainable) {
      for (std::size_t i = 0; i < signature_.inputs.size(); ++i)
        body_.push_back(fmt::format("{} = _array(X)[:, {}]", signature_.inputs[i], i));
    }
    look_up_constants(is_trainable);
    if (!is_trainable || !signature_.constants.empty()) broadcast();
    body_.insert(body_.end(), formula.assignments.begin(), formula.assignments.end());
    body_.push_back(formula.is_constant && !signature_.inputs.empty()
                        ? fmt::format("return {}.zeros_like({}) + ({})", library_.module,
                                      signature_.inputs[0], formula.value)
                        : "return " + formula.value);
  }

  [[nodiscard]] std::string function(std::string_view decorator = "") const {
    return fmt::format("{}{}def model({}):\n{}", preamble(), decorator,
                       joined(signature_.arguments), indented(body_, 4));
  }

  [[nodiscard]] std::string torch_module() const {
    return fmt::format(R"({}class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.constants = torch.nn.Parameter({})

    def forward(self, X{}):
        parameters = self.constants
{})",
                       preamble(), array_of(parameters_), label_argument(), indented(body_, 8));
  }

  [[nodiscard]] std::string function_of_parameters() const {
    return fmt::format("{}def model(X, parameters{}):\n{}\n\nparameters = {}\n", preamble(),
                       label_argument(), indented(body_, 4), array_of(parameters_));
  }

 private:
  void look_up_constants(bool is_trainable) {
    if (signature_.label.empty()) return;
    body_.push_back(
        fmt::format("_index = np.vectorize(lambda label: _labels[str(label)], otypes=\"l\")({})",
                    signature_.label));
    for (std::size_t i = 0; i < signature_.constants.size(); ++i) {
      const std::vector<double>& values = model_.separate_constants[i];
      body_.push_back(fmt::format(
          "{} = {}[_index]", signature_.constants[i],
          is_trainable ? fmt::format("parameters[{}:]", parameters_.size()) : array_of(values)));
      parameters_.insert(parameters_.end(), values.begin(), values.end());
    }
  }

  void broadcast() {
    const std::string all = joined(signature_.variables);
    if (signature_.variables.size() == 1) body_.push_back(fmt::format("{0} = _array({0})", all));
    if (signature_.variables.size() > 1)
      body_.push_back(fmt::format("{0} = {1}(*map(_array, ({0})))", all, library_.broadcast));
  }

  [[nodiscard]] std::string preamble() const {
    std::string text = library_.imports;
    const bool is_numpy = library_.module == "np";
    if (is_numpy && joined(body_).find("scipy.special.") != std::string::npos)
      text += "import scipy.special\n";
    if (!signature_.label.empty()) {
      if (!is_numpy) text.insert(0, "import numpy as np\n");
      NameList entries;
      for (const std::string& label : model_.labels)
        entries.push_back(fmt::format("{}: {},", string_literal(label), entries.size()));
      text += fmt::format("\n_labels = {{\n{}}}\n", indented(entries, 4));
    }
    return fmt::format("{}\n\ndef _array(x):\n    return {}\n\n\n{}", text, library_.as_array,
                       describe(model_, signature_, "#"));
  }

  [[nodiscard]] std::string array_of(std::span<const double> values) const {
    return fmt::format("_array([{}])", number_list(values, library_.notation));
  }

  [[nodiscard]] std::string label_argument() const {
    return signature_.label.empty() ? "" : ", " + signature_.label;
  }

  const ExportedModel& model_;
  ArrayLibrary library_;
  Signature signature_;
  std::vector<double> parameters_;
  NameList body_;
};

struct NumpyExporter : Exporter {
  [[nodiscard]] std::string write(const ExportedModel& model) const override {
    return ArrayCode(model, numpy_library(!model.language.is_real()), false)
        .function("@np.errstate(all=\"ignore\")\n");
  }
};

template <ArrayLibrary (*library)(), std::string (ArrayCode::*trainable_code)() const>
class TrainableExporter : public Exporter {
 public:
  explicit TrainableExporter(const Settings& settings)
      : is_trainable_(settings.flag("trainable")) {}

  [[nodiscard]] std::string write(const ExportedModel& model) const override {
    const ArrayCode code(model, library(), is_trainable_);
    return is_trainable_ ? (code.*trainable_code)() : code.function();
  }

 private:
  bool is_trainable_;
};

}  // namespace

void add_array_formats(Plugin& plugin) {
  plugin.add<NumpyExporter>("numpy", "A Python function of NumPy arrays.");
  plugin.add<TrainableExporter<torch_library, &ArrayCode::torch_module>>(
      "torch", "A Python function of PyTorch tensors.",
      {{"trainable", false, "Write a module `Model`, whose parameters are the fitted constants."}});
  plugin.add<TrainableExporter<jax_library, &ArrayCode::function_of_parameters>>(
      "jax", "A Python function of JAX arrays.",
      {{"trainable", false, "Write `model(X, parameters)`, and the fitted `parameters`."}});
}

}  // namespace lawsmith::exporters
