// What the parts of nestbox._core share. The package around it checks and converts the arguments.
#pragma once

#include "arrays.hpp"

namespace nestbox::python {

using Unlocked = py::call_guard<py::gil_scoped_release>;

/// A shape that keeps its model alive.
struct OwnedShape {
  Shape shape;
  std::optional<Model> model{};
  std::shared_ptr<const AnimatedModel> animated{};
};

[[noreturn]] void raise_error(const Error&);

template <class T>
T value_of(Result<T> result) {
  if (!result) raise_error(result.error());
  return std::move(result).value();
}

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release release;
  return work();
}

/// All the answers of `fill`, which writes those that fit and returns the full count.
template <class T, class Fill>
std::vector<T> all_of(Fill fill) {
  std::vector<T> answers(32);
  const std::size_t count = fill(answers);
  const bool all_fit = count <= answers.size();
  answers.resize(count);
  if (!all_fit) fill(answers);
  return answers;
}

void bind_animated_model(py::module_&);
void bind_assets(py::module_&);
void bind_math(py::module_&);
void bind_baking(py::module_&);
void bind_queries(py::module_&);
void bind_scene(py::module_&);
void bind_world(py::module_&);

}  // namespace nestbox::python
