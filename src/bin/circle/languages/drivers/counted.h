// The memory tests count these calls as they count new and delete.

#include <cstdlib>
#include <stdlib.h>

// A later header may declare them again, so they are declared as the C library does it.
extern "C" void* circle_malloc(std::size_t size) noexcept;
extern "C" void* circle_calloc(std::size_t count, std::size_t size) noexcept;
extern "C" void circle_free(void* block) noexcept;
namespace std {
using ::circle_calloc, ::circle_free, ::circle_malloc;
}
#define malloc circle_malloc
#define calloc circle_calloc
#define free circle_free
