// Calls the methods of a Survivor class, as process/driver.rs describes. A case is a menu script. The
// file that includes this one first includes the class, and defines these:
//
//   CIRCLE_CLASS   the class
//   CIRCLE_NAME    its name, as a string
//   CIRCLE_COPIES  if games may be copied and destroyed, which is extra credit
//   CIRCLE_MEMORY  if a case is one of the tests in memory.h instead

#undef main
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <type_traits>

// A method that is declared and never defined is given a body that calls this.
[[noreturn]] void circle_missing(const char* what) {
    std::cout << "\n@circle:problem " CIRCLE_NAME " has no " << what << std::flush;
    std::_Exit(1);
}

namespace circle_driver {

using Subject = CIRCLE_CLASS;

long long nanoseconds = 0;

// A method that is missing fails only when it is called, so it costs only the groups that call it.
template <class Method> long long call(Subject& game, const char* name, Method method) {
    if constexpr (std::is_invocable_r_v<long long, Method, Subject&>) {
        auto started = std::chrono::steady_clock::now();
        long long returned = method(game);
        nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - started).count();
        return returned;
    } else {
        circle_missing(name);
    }
}

#define CIRCLE_CALL(game, name)                                                                    \
    circle_driver::call(game, "public method " #name "() that returns a value",                    \
                        [](auto& self) -> decltype(self.name()) { return self.name(); })

template <class Game> Game* copy(Game& original) {
    if constexpr (std::is_constructible_v<Game, Game&>) {
        return new Game(original);
    } else {
        circle_missing("copy constructor that can be called");
    }
}

template <class Value> void report(const char* method, Value value) {
    std::fflush(stdout);
    std::cout << "\n" << method << "() returned " << std::boolalpha << value << std::noboolalpha
              << std::endl;
}

void play(std::istream& words) {
    Subject* game = nullptr;
    for (std::string word; words >> word;) {
        if (word == "A" || word == "L") {
            int n = 0, k = 0;
            if (!(words >> n >> k)) {
                circle_missing("room for this game, because N and K are of type int");
            }
            game = new Subject(n, k);
        } else if (word == "S") {
            report("size", CIRCLE_CALL(*game, size));
        } else if (word == "P") {
            report("playRound", CIRCLE_CALL(*game, playRound));
        } else if (word == "C") {
            report("completeGame", CIRCLE_CALL(*game, completeGame));
        } else if (word == "V") {
            report("toggleVerbose", CIRCLE_CALL(*game, toggleVerbose) != 0);
#ifdef CIRCLE_COPIES
        } else if (word == "X") {
            Subject* original = game;
            game = copy(*original);
            delete original;
#endif
        }
    }
}

} // namespace circle_driver

#ifdef CIRCLE_COPIES
#include "memory.h"
#endif

int main() {
    std::cout << std::unitbuf;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        circle_driver::nanoseconds = 0;
#ifdef CIRCLE_MEMORY
        circle_driver::testMemory(words);
#else
        circle_driver::play(words);
#endif
        std::cout << "\n@circle:time " << circle_driver::nanoseconds << "\n@circle:end";
    }
    return 0;
}
