// Sends the code's calls of malloc, calloc and free to blocks.h, which watches them as it does new and delete.

#include <stdlib.h>

// A later header may declare them again, so they are declared as the C library does it.
#ifdef __cplusplus
#include <cstdlib>
extern "C" void* circle_malloc(std::size_t size) noexcept;
extern "C" void* circle_calloc(std::size_t count, std::size_t size) noexcept;
extern "C" void circle_free(void* block) noexcept;
namespace std {
using ::circle_calloc;
using ::circle_free;
using ::circle_malloc;
}
#else
void* circle_malloc(size_t size);
void* circle_calloc(size_t count, size_t size);
void circle_free(void* block);
#endif
#define malloc circle_malloc
#define calloc circle_calloc
#define free circle_free

#ifdef CIRCLE_LIST
#include <stdio.h>
#ifdef __cplusplus
#include <cstdio>
#endif
int circle_scan(const char* format, ...);
int circle_system(const char* command);
#ifdef __cplusplus
namespace std {
using ::circle_scan;
using ::circle_system;
}
#endif
#undef scanf
#define scanf(...) circle_scan(__VA_ARGS__)
// A list uses this only to clear the screen, or to wait for a key.
#define system(command) circle_system(command)
#endif
