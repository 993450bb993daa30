// What the query module needs beside the C API: a filter that calls into JavaScript.
#include <nestbox/nestbox.h>

[[clang::import_module("env"), clang::import_name("accept")]] bool ask_script(double index,
                                                                              double generation,
                                                                              double part);

extern "C" decltype(nestbox_filter::accept) nestbox_js_accept() {
  // JavaScript would take an integer for a signed one.
  return [](void*, nestbox_body_id body, uint32_t part) {
    return ask_script(body.index, body.generation, part);
  };
}
