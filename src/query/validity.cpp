#include "query/validity.hpp"

namespace nestbox {

bool is_valid(const Shape& shape) { return detail::valid(shape); }
bool is_valid(const Transform& transform) { return detail::valid(transform); }
bool is_valid(const Motion& motion) { return detail::valid(motion); }
bool is_valid(const Ray& ray) { return detail::valid(ray); }

}  // namespace nestbox
