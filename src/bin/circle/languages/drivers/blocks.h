// Watches the blocks of memory that the code takes and frees. It is a part of driver.c.
//
// The global operators new and delete are replaced, so a verdict is the same on every system. A build
// with a sanitizer leaves them alone, so that the sanitizer can find the line of a failure.

// Only a case that counts the blocks is about how they are freed.
static int is_counting;
static long long blocks_held;

#ifdef CIRCLE_WATCHES
#ifdef __cplusplus
#include <new>
#endif

enum {
    // New memory often holds zeros by chance, and freed memory its old values. These patterns take that away.
    // Both are odd, because Clang reads only the lowest bit of a bool.
    NEVER_SET = 0xBF,
    FREED = 0xDD,
    // This many bytes after each block must stay as they are.
    GUARD = 64,
    // The system gives a huge array real memory only where it is used, so only its start is filled.
    MOST_FILLED = 1 << 16,
#ifdef CIRCLE_LIST
    // Each block takes a whole page, and only an endless loop needs more.
    MOST_WATCHED = 1 << 18,
#else
    // A very large game is watched only until it has taken this much.
    MOST_WATCHED = 1 << 25,
#endif
};

enum Maker { NEW, NEW_ARRAY, MALLOC };

typedef struct Block {
    unsigned char* start;
    size_t size;
    enum Maker maker;
    int is_freed;
    struct Block* next_in_chain;
    struct Block* earlier;
} Block;

static Block* latest;
static size_t bytes_watched;

static Block** chain_of(void* start) {
    static Block* chains[65521];
    return &chains[(size_t)start % (sizeof chains / sizeof *chains)];
}

static void fill(void* start, size_t size, unsigned char pattern) {
    memset(start, pattern, size < MOST_FILLED ? size : (size_t)MOST_FILLED);
}

static const Block* block_around(const void* address) {
    const Block* block = latest;
    while (block != NULL && (size_t)address - (size_t)block->start >= block->size) {
        block = block->earlier;
    }
    return block;
}

#ifdef CIRCLE_LIST
#include "pages.h"

static int is_in_freed_block(const void* address) { return block_around(address) != NULL && block_around(address)->is_freed; }
#else
static void* new_memory(size_t size) { return malloc(size); }
static void lock(void* start, size_t size) { fill(start, size, FREED); }
static void watch_faults(void) {}
#endif

static void* take(size_t size, enum Maker maker) {
    int is_watched = is_counting || bytes_watched < MOST_WATCHED;
    unsigned char* start = (unsigned char*)(size + GUARD < size ? NULL : (is_watched ? new_memory : malloc)(size + GUARD));
    Block* block = is_watched && start != NULL ? (Block*)malloc(sizeof(Block)) : NULL;
    if (block != NULL) {
        Block made = {start, size, maker, 0, *chain_of(start), latest};
        fill(start, size, NEVER_SET);
        fill(start + size, GUARD, NEVER_SET);
        *block = made;
        *chain_of(start) = latest = block;
        bytes_watched += size + GUARD + sizeof(Block);
        blocks_held++;
    }
    return start;
}

// A watched block is not used again during the case, so that any later use of it goes wrong.
static void release(void* start, enum Maker maker) {
    Block* block = *chain_of(start);
    while (block != NULL && block->start != start) {
        block = block->next_in_chain;
    }
    if (block == NULL) {
        free(is_counting ? NULL : start);
        return;
    } else if (block->is_freed) {
        give_up("misuse", "freed_twice");
    } else if (is_counting && maker != block->maker && maker != MALLOC && block->maker != MALLOC) {
        give_up("misuse", "wrong_delete");
    }
    lock(start, block->size);
    block->is_freed = 1;
    blocks_held--;
}

static void check_guards(void) {
#ifndef CIRCLE_LIST
    // Many lists take too little memory for a node, and work all the same. That is not judged.
    for (Block* block = latest; block != NULL; block = block->earlier) {
        for (size_t place = block->size; place < block->size + GUARD; place++) {
            if (block->start[place] != NEVER_SET) {
                give_up("misuse", "wrote_past_the_end");
            }
        }
    }
#endif
}

// A list has a process for each case, so it never gets here.
static void forget_blocks(void) {
    for (Block* block; (block = latest) != NULL; free(block)) {
        latest = block->earlier;
        *chain_of(block->start) = NULL;
        free(block->is_freed ? block->start : NULL);
    }
    bytes_watched = 0;
}

#ifdef __cplusplus
static void* take_or_throw(size_t size, Maker maker) {
    void* start = take(size, maker);
    return start != NULL ? start : throw std::bad_alloc();
}

void* operator new(size_t size) { return take_or_throw(size, NEW); }
void* operator new[](size_t size) { return take_or_throw(size, NEW_ARRAY); }
void operator delete(void* start) noexcept { release(start, NEW); }
void operator delete[](void* start) noexcept { release(start, NEW_ARRAY); }
void operator delete(void* start, size_t) noexcept { release(start, NEW); }
void operator delete[](void* start, size_t) noexcept { release(start, NEW_ARRAY); }

extern "C" {
#endif
// counted.h sends the code's own calls of malloc, calloc and free here.
void* circle_malloc(size_t size) { return take(size, MALLOC); }
void circle_free(void* start) { release(start, MALLOC); }
void* circle_calloc(size_t count, size_t size) {
    void* start = take(count * size, MALLOC);
    return start == NULL ? NULL : memset(start, 0, count * size);
}
#ifdef __cplusplus
}
#endif

void* circle_zeros(size_t size) { return circle_calloc(1, size); }

#else
static void check_guards(void) {}
static void forget_blocks(void) {}
static void watch_faults(void) {}
void* circle_zeros(size_t size) { return calloc(1, size); }
#endif
