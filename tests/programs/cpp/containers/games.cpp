// Both classes and the student's own driver are in one file. Neither needs the three methods.
#include <bits/stdc++.h>
using namespace std;

template <class Players> class Circle {
    Players players;
    size_t k, place = 0;
    bool verbose = false;

public:
    Circle(int n, int k) : players(n), k(k) { iota(players.begin(), players.end(), 0); }
    size_t size() { return players.size(); }
    bool toggleVerbose() { return verbose ^= true; }
    int playRound() {
        place = (place + k - 1) % size();
        auto gone = next(players.begin(), place);
        int player = *gone;
        players.erase(gone);
        if (verbose) printf("Player %d is removed.\n", player);
        return player;
    }
    int completeGame() {
        while (size() > 1) playRound();
        return players.front();
    }
};

class ArrayGame : public Circle<vector<int>> {
public:
    using Circle::Circle;
};

struct LinkedGame : Circle<list<int>> {
    LinkedGame(int n, int k) : Circle(n, k) {}
};

int main() {
    int n, k;
    cin >> n >> k;
    cout << ArrayGame(n, k).completeGame();
}
