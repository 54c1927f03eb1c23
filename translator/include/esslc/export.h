#pragma once

// Marks what a shared build exports. Everything else is hidden.
#if !defined(_WIN32)
#define ESSLC_API __attribute__((visibility("default")))
#elif defined(ESSLC_EXPORTS)
#define ESSLC_API __declspec(dllexport)
#else
#define ESSLC_API
#endif
