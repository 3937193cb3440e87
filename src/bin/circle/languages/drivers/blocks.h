// Watches the blocks of memory that C++ code takes and frees. It is a part of driver.c.
//
// The global operators new and delete are replaced, so a verdict is the same on every system. A build
// with a sanitizer leaves them alone, so that the sanitizer can find the line of a failure.

static int is_watching;
static long long blocks_held;

#ifdef CIRCLE_WATCHES
#include <new>

// A block that was freed has the size 0.
struct Block {
    void* start;
    size_t size;
    Block* next;
};

static Block*& chain_of(void* start) {
    static Block* chains[65521];
    return chains[reinterpret_cast<size_t>(start) % (sizeof chains / sizeof *chains)];
}

static void* take(size_t size) {
    size += size == 0;
    if (!is_watching) {
        return malloc(size);
    }
    void* start = calloc(size, 1);
    Block* block = static_cast<Block*>(malloc(sizeof(Block)));
    if (start == nullptr || block == nullptr) {
        return nullptr;
    }
    *block = {start, size, chain_of(start)};
    chain_of(start) = block;
    blocks_held++;
    return start;
}

// A watched block is overwritten and never used again, so that any later use of it goes wrong.
static void release(void* start) {
    Block* block = chain_of(start);
    while (block != nullptr && block->start != start) {
        block = block->next;
    }
    if (block == nullptr) {
        return free(is_watching ? nullptr : start);
    } else if (block->size == 0) {
        give_up("misuse", "freed_twice");
    }
    memset(start, 0xDD, block->size);
    block->size = 0;
    blocks_held--;
}

void* operator new(size_t size) {
    void* start = take(size);
    return start != nullptr ? start : throw std::bad_alloc();
}

void* operator new[](size_t size) { return operator new(size); }
void operator delete(void* start) noexcept { release(start); }
void operator delete[](void* start) noexcept { release(start); }
void operator delete(void* start, size_t) noexcept { release(start); }
void operator delete[](void* start, size_t) noexcept { release(start); }
#endif

#ifdef __cplusplus
// supplied.h sends the code's own calls of malloc, calloc and free here.
void* circle_malloc(size_t size) { return operator new(size); }
void* circle_calloc(size_t count, size_t size) { return memset(operator new(count * size), 0, count * size); }
void circle_free(void* start) { operator delete(start); }
#endif
