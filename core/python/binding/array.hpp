#pragma once

#include <pybind11/pybind11.h>

#include <memory>
#include <string_view>

#include "python/binding/columns.hpp"

namespace lawsmith::python {

namespace py = pybind11;

/// Holds an array of float64. For a few rows, py::buffer_info would take longer than predicting.
class Array {
 public:
  Array(py::handle array, int dimensions, int access = PyBUF_RECORDS_RO) : view_(new Py_buffer{}) {
    if (PyObject_GetBuffer(array.ptr(), view_.get(), access) != 0) throw py::error_already_set();
    const std::string_view format = view_->format;
    if (view_->ndim != dimensions || (format != "d" && format != "=d"))
      throw py::type_error("the array must be of float64, and have the right dimensions");
  }

  [[nodiscard]] std::size_t rows() const { return view_->shape[0]; }
  [[nodiscard]] double* data() const { return static_cast<double*>(view_->buf); }
  [[nodiscard]] Numbers column(py::ssize_t which = 0) const {
    const bool is_matrix = view_->ndim == 2;
    if (which < 0 || which >= (is_matrix ? view_->shape[1] : 1)) throw py::index_error();
    const auto* start = static_cast<const std::byte*>(view_->buf);
    return {is_matrix ? start + which * view_->strides[1] : start, view_->strides[0], rows()};
  }

 private:
  struct Release {
    void operator()(Py_buffer* view) const {
      PyBuffer_Release(view);
      delete view;
    }
  };

  std::unique_ptr<Py_buffer, Release> view_;
};

}  // namespace lawsmith::python
