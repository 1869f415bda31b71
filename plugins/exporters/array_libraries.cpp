#include "array_libraries.hpp"

namespace lawsmith::exporters {
namespace {

/// `own` has the forms in which the library differs from NumPy. In a form, `@` is the module.
Notation array_notation(std::string format, const std::string& module, FormTable own) {
  own.insert(
      {{"pow", "@.where(@.isnan($1) | @.isnan($2), @.nan, $1**$2)"},
       {"cbrt", "@.cbrt($1)"},
       {"sinc", "@.sinc($1/@.pi)"},
       {"abs", "@.abs($1)"},
       {"sign", "@.sign($1)"},
       {"relu", "@.maximum($1, 0.0)"},
       {"round", "@.round($1)"},
       {"mod", "@.remainder($1, $2)"},
       {"min", "@.minimum($1, $2)"},
       {"max", "@.maximum($1, $2)"},
       {"clamp", "@.minimum(@.maximum($1, $2), $3)"},
       {"where",
        "@.where(@.isnan($1) | @.isnan($2) | @.isnan($3), @.nan, @.where($1 > 0, $2, $3))"}});
  for (const std::string& name : words_of("sin cos tan sinh cosh tanh"))
    own.emplace('a' + name, fmt::format("@.arc{}($1)", name));
  FormTable forms = with_usual_forms(std::move(own), "**", "@.");
  add_conditions(forms, "@.where(@.isnan($1) | @.isnan($2), @.nan, _array({}))",
                 "($1 > 0) & ($2 > 0)", "($1 > 0) | ($2 > 0)");
  for (auto& [name, form] : forms) {
    for (std::size_t at = form.find('@'); at != std::string::npos; at = form.find('@', at))
      form.replace(at, 1, module);
  }
  // Python's own numbers would raise an error at 1/0, and make (-8)**0.5 complex.
  return {.format = std::move(format),
          .forms = forms,
          .plain_power = "$1**$2",
          .pi = module + ".pi",
          .infinity = module + ".inf",
          .nan = module + ".nan",
          .typed = "_array($1)",
          .assignment = "$1 = $2"};
}

FormTable special_functions(std::string_view module) {
  FormTable forms;
  for (const std::string& name : words_of("erf erfc gamma"))
    forms[name] = fmt::format("{}.{}($1)", module, name);
  return forms;
}

}  // namespace

ArrayLibrary numpy_library(bool is_complex) {
  FormTable own = special_functions("scipy.special");
  own["gamma"] = "np.where(($1 < 0) & ($1 == np.floor($1)), np.nan, scipy.special.gamma($1))";
  if (is_complex) {
    own = {{"pow", "$1**$2"},
           {"conj", "np.conj($1)"},
           {"abs", "_array(np.abs($1))"},
           {"arg", "_array(np.angle($1))"},
           {"real", "_array(np.real($1))"},
           {"imag", "_array(np.imag($1))"}};
  }
  Notation notation = array_notation("numpy", "np", own);
  notation.complex = "complex($1, $2)";
  return {notation, "np", "import numpy as np\n",
          fmt::format("np.asarray(x, dtype=np.{})", is_complex ? "complex128" : "float64"),
          "np.broadcast_arrays"};
}

ArrayLibrary torch_library() {
  FormTable own = special_functions("torch.special");
  own["gamma"] =
      "torch.exp(torch.lgamma($1))*torch.where($1 < 0, torch.where($1 == torch.floor($1), "
      "torch.nan, 1 - 2*(torch.floor($1) % 2)), torch.copysign(_array(1.0), $1))";
  own["cbrt"] = "torch.sign($1)*torch.abs($1)**(1/3)";
  own["sign"] = "torch.where(torch.isnan($1), torch.nan, torch.sign($1))";
  own["relu"] = "torch.relu($1)";
  Notation notation = array_notation("torch", "torch", own);
  notation.typing = Notation::Typing::in_functions;
  return {notation, "torch", "import torch\n", "torch.as_tensor(x, dtype=torch.float64)",
          "torch.broadcast_tensors"};
}

ArrayLibrary jax_library() {
  FormTable own = special_functions("jax.scipy.special");
  // In jaxlib 0.10.2, arctan(x) and arctan2(x, 1) are wrong for long arrays on a CPU.
  own["atan"] = "jnp.arctan2(2*$1, 2.0)";
  return {array_notation("jax", "jnp", own), "jnp",
          "import jax\nimport jax.numpy as jnp\nimport jax.scipy.special\n\n"
          "jax.config.update(\"jax_enable_x64\", True)\n",
          "jnp.asarray(x, dtype=jnp.float64)", "jnp.broadcast_arrays"};
}

}  // namespace lawsmith::exporters
