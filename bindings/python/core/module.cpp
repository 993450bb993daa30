#include "module.hpp"

namespace nestbox::python {

void raise_error(const Error& error) {
  // A message may quote bytes from a damaged file.
  const py::object message = py::bytes(error.message).attr("decode")("utf-8", "replace");
  PyErr_SetObject(error.code == ErrorCode::file_access ? PyExc_OSError : PyExc_ValueError,
                  message.ptr());
  throw py::error_already_set();
}

}  // namespace nestbox::python

PYBIND11_MODULE(_core, module) {  // NOLINT: the macro's own code.
  module.attr("version") = NESTBOX_PYTHON_VERSION;
  nestbox::python::bind_assets(module);
  nestbox::python::bind_scene(module);
  nestbox::python::bind_math(module);
  nestbox::python::bind_baking(module);
  nestbox::python::bind_queries(module);
  nestbox::python::bind_animated_model(module);
  nestbox::python::bind_world(module);
}
