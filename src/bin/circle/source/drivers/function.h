// Calls a C or C++ function, as process/driver.rs describes. The file that includes this one first
// includes the function's own file, and defines these:
//
//   CIRCLE_CALL     the call, which may use circle_n, circle_k and circle_players
//   CIRCLE_PLAYERS  the type of circle_players, if the function takes the players
//   CIRCLE_VOID     if the function returns nothing that can be an answer
//
// Every name here has a prefix, so that it cannot meet one of the user's.

#undef main
#undef int
#include <stdio.h>
#include <time.h>

#ifdef __cplusplus
#include <type_traits>

template <class Value> auto circle_print(Value& value, int) -> decltype(void(value.c_str())) {
    printf("%s", value.c_str());
}

template <class Value> auto circle_print(Value& value, long) -> decltype(void(value.begin())) {
    for (auto& item : value) {
        if constexpr (std::is_arithmetic_v<std::decay_t<decltype(item)>>) {
            printf("%lld ", (long long)item);
        }
    }
}

template <class Value> void circle_print(Value& value, ...) {
    if constexpr (std::is_arithmetic_v<Value>) {
        printf("%.1Lf", (long double)value);
    }
}
#endif

static long long circle_nanoseconds(void) {
    struct timespec circle_now;
    clock_gettime(CLOCK_MONOTONIC, &circle_now);
    return circle_now.tv_sec * 1000000000LL + circle_now.tv_nsec;
}

int main(void) {
    long long circle_n, circle_k, circle_first;
    // Without a buffer, what was printed before a crash is not lost.
    setvbuf(stdout, NULL, _IONBF, 0);
    while (scanf("%lld %lld %lld", &circle_n, &circle_k, &circle_first) == 3) {
#ifdef CIRCLE_PLAYERS
        std::decay_t<CIRCLE_PLAYERS> circle_players;
        for (long long circle_seat = 0; circle_seat < circle_n; circle_seat++) {
            circle_players.push_back(circle_first + circle_seat);
        }
#endif
        long long circle_started = circle_nanoseconds();
#ifdef CIRCLE_VOID
        CIRCLE_CALL;
#elif defined __cplusplus
        auto circle_returned = CIRCLE_CALL;
#else
        long long circle_returned = CIRCLE_CALL;
#endif
        long long circle_nanos = circle_nanoseconds() - circle_started;
        printf("\n@circle:returned ");
#if !defined CIRCLE_VOID && defined __cplusplus
        circle_print(circle_returned, 0);
#elif !defined CIRCLE_VOID
        printf("%lld", circle_returned);
#endif
        printf("\n@circle:time %lld\n@circle:end", circle_nanos);
    }
    return 0;
}
