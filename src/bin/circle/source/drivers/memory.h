// Tests how a Survivor class copies and frees its memory. A case is the name of a test, N and K. It
// fails by exiting, and then it has returned "empty", "leaks", "frees-twice", "differs" or "shares" if
// it knows why.
//
// The global operators new and delete are replaced, so the verdict is the same on every system.
// CIRCLE_SANITIZED turns that off, for a build that lets a sanitizer find the line of a failure.

#include <cstring>
#include <new>
#include <unordered_map>
#include <vector>

#undef malloc
#undef calloc
#undef free

namespace circle_driver {

long long bytesHeld = 0;

// If the game crashes or hangs from now on, this is the cause.
void suspect(const char* fault) { std::cout << "\n@circle:returned " << fault << std::endl; }

void fail(const char* fault) {
    suspect(fault);
#ifndef CIRCLE_SANITIZED
    std::_Exit(1);
#endif
}

#ifndef CIRCLE_SANITIZED
// A block that was freed has the size 0.
using Sizes = std::unordered_map<void*, std::size_t>;
// This is set while the table itself takes or frees memory.
bool isInTable = false;

Sizes& sizes() {
    static Sizes* table = new Sizes;
    return *table;
}

void* take(std::size_t size) {
    size += size == 0;
    void* block = std::calloc(size, 1);
    if (block != nullptr && !isInTable) {
        isInTable = true;
        sizes()[block] = size;
        bytesHeld += size;
        isInTable = false;
    }
    return block;
}

// A freed block is overwritten and never used again, so that any later use of it goes wrong.
void release(void* block) {
    if (isInTable) {
        return std::free(block);
    }
    isInTable = true;
    auto found = sizes().find(block);
    isInTable = false;
    if (found == sizes().end()) {
        return;
    } else if (found->second == 0) {
        fail("frees-twice");
    }
    std::memset(block, 0xDD, found->second);
    bytesHeld -= found->second;
    found->second = 0;
}
#endif

#ifdef CIRCLE_MEMORY
// Plays the game to its end, and lists all that it returns on the way.
std::vector<long long> finish(Subject& game, int left) {
    std::vector<long long> results;
    for (; left > 2; left--) {
        results.push_back(CIRCLE_CALL(game, size));
        results.push_back(CIRCLE_CALL(game, playRound));
    }
    results.push_back(CIRCLE_CALL(game, completeGame));
    return results;
}

Subject* start(int n, int k, int left) {
    Subject* game = new Subject(n, k);
    for (; n > left; n--) {
        CIRCLE_CALL(*game, playRound);
    }
    return game;
}

template <class Game> Game* assign(Game* target, Game& original) {
    if constexpr (std::is_assignable_v<Game&, Game&>) {
        *target = original;
        return target;
    } else {
        circle_missing("assignment operator that can be called");
    }
}

// A copy is compared with another game of the same class, so a mistake in the rules costs nothing here.
void runTest(const std::string& test, int n, int k) {
    int left = test == "unplayed" ? n : n / 2 + 1;
    Subject* game = start(n, k, left);
    if (test == "finished") {
        CIRCLE_CALL(*game, completeGame);
    } else if (test != "unplayed" && test != "half-played") {
        std::vector<long long> wanted = finish(*game, left);
        for (int otherPlayers : {2, 2 * n}) {
            delete game;
            game = start(n, k, left);
            Subject* original = game;
            if (test == "self-assigned") {
                assign(game, *game);
            } else {
                game = test == "copied" ? copy(*game) : assign(new Subject(otherPlayers, k + 1), *game);
            }
            // The first original is played after its copy, and the second is destroyed before it.
            if (original != game && otherPlayers > 2) {
                delete original;
                original = nullptr;
            }
            if (finish(*game, left) != wanted) {
                fail(original == nullptr ? "shares" : "differs");
            }
            if (original != game && original != nullptr) {
                suspect("shares");
                if (finish(*original, left) != wanted) {
                    fail("shares");
                }
            }
            if (original != game) {
                delete original;
            }
        }
    }
    delete game;
}

// A class whose methods are still empty frees nothing wrongly, but it has earned nothing.
void requireAGame(int n, int k) {
    long long before = bytesHeld;
    Subject* game = new Subject(n, k);
    bool holdsNothing = bytesHeld - before == static_cast<long long>(sizeof(Subject));
    if (holdsNothing && CIRCLE_CALL(*game, playRound) == CIRCLE_CALL(*game, playRound)) {
        fail("empty");
    }
    delete game;
}

void testMemory(std::istream& words) {
    std::string test;
    int n = 0, k = 0;
    words >> test >> n >> k;
    if (test == "unplayed") {
        requireAGame(n, k);
    }
    // A first game may fill a cache, so only memory that grows every time is a leak.
    bool alwaysGrows = true;
    for (int repeat = 0; repeat < 4; repeat++) {
        long long before = bytesHeld;
        runTest(test, n, k);
        alwaysGrows = alwaysGrows && bytesHeld > before;
    }
    if (alwaysGrows) {
        fail("leaks");
    }
}
#endif

} // namespace circle_driver

#ifndef CIRCLE_SANITIZED
void* operator new(std::size_t size) {
    void* block = circle_driver::take(size);
    return block != nullptr ? block : throw std::bad_alloc();
}

void* operator new[](std::size_t size) { return operator new(size); }
void operator delete(void* block) noexcept { circle_driver::release(block); }
void operator delete[](void* block) noexcept { circle_driver::release(block); }
void operator delete(void* block, std::size_t) noexcept { circle_driver::release(block); }
void operator delete[](void* block, std::size_t) noexcept { circle_driver::release(block); }
#endif

#ifdef CIRCLE_TRACKS_MALLOC
void* circle_malloc(std::size_t size) { return operator new(size); }
void* circle_calloc(std::size_t count, std::size_t size) { return operator new(count * size); }
void circle_free(void* block) { operator delete(block); }
#endif
