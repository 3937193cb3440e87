#ifndef ARRAY_GAME
#define ARRAY_GAME
#include <algorithm>
#include <iostream>
#include <memory>

namespace lab {
// It copies by making a new game and swapping with it.
class ArrayGame {
    std::unique_ptr<int[]> players;
    int left, k, place = 0;
    bool verbose = false;

public:
    ArrayGame(int n, int k) : players(std::make_unique<int[]>(n)), left(n), k(k) {
        for (int i = 0; i < n; i++) players[i] = i;
    }
    ArrayGame(const ArrayGame& other) : ArrayGame(other.left, other.k) {
        std::copy_n(other.players.get(), left, players.get());
        place = other.place;
        verbose = other.verbose;
    }
    ArrayGame& operator=(ArrayGame other) {
        players.swap(other.players);
        left = other.left, k = other.k, place = other.place, verbose = other.verbose;
        return *this;
    }
    int size() const { return left; }
    bool toggleVerbose() { return verbose = !verbose; }
    int playRound() {
        place = (place + k - 1) % left--;
        int player = players[place];
        std::move(players.get() + place + 1, players.get() + left + 1, players.get() + place);
        if (verbose) std::cout << "Player " << player << " is removed.\n";
        if (verbose && left == 1) std::cout << "Player " << players[0] << " has survived!\n";
        return player;
    }
    int completeGame() {
        while (left > 1) playRound();
        return players[0];
    }
};
}
#endif
