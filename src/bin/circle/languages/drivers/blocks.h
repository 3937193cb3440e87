// Watches the blocks of memory that a C++ class takes and frees. It is a part of driver.c.
//
// The global operators new and delete are replaced, so a verdict is the same on every system. A build
// with a sanitizer leaves them alone, so that the sanitizer can find the line of a failure.

// Only a case that counts the blocks is about how they are freed.
static int is_counting;
static long long blocks_held;

#ifdef CIRCLE_WATCHES
#include <new>

// New memory often holds zeros by chance, and freed memory its old values. These patterns take that away.
// Both are odd, because Clang reads only the lowest bit of a bool.
const unsigned char NEVER_SET = 0xBF, FREED = 0xDD;
// This many bytes after each block must stay as they are.
const size_t GUARD = 64;
// The system gives a huge array real memory only where it is used, so only its start is filled.
const size_t MOST_FILLED = 1 << 16;
// A very large game is watched only until it has taken this much.
const size_t MOST_WATCHED = 1 << 25;

enum Maker { NEW, NEW_ARRAY, MALLOC };

struct Block {
    unsigned char* start;
    size_t size;
    Maker maker;
    bool is_freed;
    Block* next_in_chain;
    Block* earlier;
};

static Block* latest;
static size_t bytes_watched;

static Block*& chain_of(void* start) {
    static Block* chains[65521];
    return chains[reinterpret_cast<size_t>(start) % (sizeof chains / sizeof *chains)];
}

static void fill(void* start, size_t size, unsigned char pattern) {
    memset(start, pattern, size < MOST_FILLED ? size : MOST_FILLED);
}

static void* take(size_t size, Maker maker) {
    unsigned char* start = size + GUARD < size ? nullptr : static_cast<unsigned char*>(malloc(size + GUARD));
    if (start == nullptr) {
        throw std::bad_alloc();
    }
    Block* block = is_counting || bytes_watched < MOST_WATCHED ? static_cast<Block*>(malloc(sizeof(Block))) : nullptr;
    if (block != nullptr) {
        fill(start, size, NEVER_SET);
        fill(start + size, GUARD, NEVER_SET);
        *block = {start, size, maker, false, chain_of(start), latest};
        chain_of(start) = latest = block;
        bytes_watched += size + GUARD + sizeof(Block);
        blocks_held++;
    }
    return start;
}

// A watched block is not used again during the case, so that any later use of it goes wrong.
static void release(void* start, Maker maker) {
    Block* block = chain_of(start);
    while (block != nullptr && block->start != start) {
        block = block->next_in_chain;
    }
    if (block == nullptr) {
        return free(is_counting ? nullptr : start);
    } else if (block->is_freed) {
        give_up("misuse", "freed_twice");
    } else if (is_counting && maker != block->maker && maker != MALLOC && block->maker != MALLOC) {
        give_up("misuse", "wrong_delete");
    }
    fill(start, block->size, FREED);
    block->is_freed = true;
    blocks_held--;
}

static void check_guards() {
    for (Block* block = latest; block != nullptr; block = block->earlier) {
        for (size_t place = block->size; place < block->size + GUARD; place++) {
            if (block->start[place] != NEVER_SET) {
                give_up("misuse", "wrote_past_the_end");
            }
        }
    }
}

static void forget_blocks() {
    while (Block* block = latest) {
        latest = block->earlier;
        chain_of(block->start) = nullptr;
        free(block->is_freed ? block->start : nullptr);
        free(block);
    }
    bytes_watched = 0;
}

void* operator new(size_t size) { return take(size, NEW); }
void* operator new[](size_t size) { return take(size, NEW_ARRAY); }
void operator delete(void* start) noexcept { release(start, NEW); }
void operator delete[](void* start) noexcept { release(start, NEW_ARRAY); }
void operator delete(void* start, size_t) noexcept { release(start, NEW); }
void operator delete[](void* start, size_t) noexcept { release(start, NEW_ARRAY); }

// counted.h sends the code's own calls of malloc, calloc and free here.
extern "C" void* circle_malloc(size_t size) noexcept { return take(size, MALLOC); }
extern "C" void circle_free(void* start) noexcept { release(start, MALLOC); }
extern "C" void* circle_calloc(size_t count, size_t size) noexcept {
    return memset(take(count * size, MALLOC), 0, count * size);
}

#else
static void check_guards(void) {}
static void forget_blocks(void) {}
#endif
