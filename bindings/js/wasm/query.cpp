// What the query module needs beside the C API: a filter that calls into JavaScript.
#include <emscripten.h>
#include <nestbox/nestbox.h>

// clang-format off
EM_JS(bool, ask_script, (uint32_t index, uint32_t generation, uint32_t part),
      { return Module["callback"](index >>> 0, generation >>> 0, part >>> 0); })
// clang-format on

extern "C" decltype(nestbox_filter::accept) nestbox_js_accept() {
  return [](void*, nestbox_body_id body, uint32_t part) {
    return ask_script(body.index, body.generation, part);
  };
}
