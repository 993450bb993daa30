// NESTBOX_API marks what a shared build exports. Everything else is hidden.
#pragma once

#if defined(_WIN32) && defined(NESTBOX_BUILDING_DLL)
#define NESTBOX_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define NESTBOX_API __attribute__((visibility("default")))
#else
#define NESTBOX_API
#endif
