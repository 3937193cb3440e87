#ifndef ARRAY_GAME
#define ARRAY_GAME
#include <algorithm>
#include <iostream>
#include <memory>
#include <utility>

namespace lab {
// It copies by making a new game and swapping with it.
class ArrayGame {
    std::unique_ptr<int[]> players;
    int n, left, k, place = 0;
    bool verbose = false;
    int highest() const { return *std::max_element(players.get(), players.get() + n); }

public:
    ArrayGame(int n, int k) : players(std::make_unique<int[]>(n)), n(n), left(n), k(k) {
        for (int i = 0; i < n; i++) players[i] = i;
    }
    ArrayGame(const ArrayGame& other) : ArrayGame(other.n, other.k) {
        left = other.left;
        std::copy_n(other.players.get(), n, players.get());
        place = other.place;
        verbose = other.verbose;
    }
    ArrayGame& operator=(ArrayGame other) {
        players.swap(other.players);
        n = other.n, left = other.left, k = other.k, place = other.place, verbose = other.verbose;
        return *this;
    }
    int size() const { return left; }
    bool toggleVerbose() { return verbose = !verbose; }
    int playRound() {
        for (int count = players[place] >= 0; count < k; count += players[place] >= 0) place = (place + 1) % n;
        int player = std::exchange(players[place], -1);
        left--;
        if (verbose) std::cout << "Player " << player << " is removed.\n";
        if (verbose && left == 1) std::cout << "Player " << highest() << " has survived!\n";
        return player;
    }
    int completeGame() {
        while (left > 1) playRound();
        return highest();
    }
};
}
#endif
