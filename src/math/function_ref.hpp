// A reference to any callable, which unlike std::function never allocates.
#pragma once

namespace nestbox::detail {

template <class Signature>
class FunctionRef;

template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class F>
  FunctionRef(const F& callable)
      : callable_(&callable), call_([](const void* context, Arguments... arguments) -> Result {
          return (*static_cast<const F*>(context))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace nestbox::detail
