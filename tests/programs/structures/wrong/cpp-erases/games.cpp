// The vector of ArrayGame gets shorter.
#include <cstdio>
#include <vector>

class Game {
public:
    Game(int n, int k) : n(n), k(k), left(n) {}
    virtual ~Game() {}
    int size() const { return left; }
    bool toggleVerbose() { return verbose = !verbose; }
    int completeGame() { while (left > 1) playRound(); return anyone(); }

    int playRound() {
        int player = takeOut();
        left--;
        if (verbose) std::printf("Player %d is removed.\n", player);
        return player;
    }

protected:
    virtual int takeOut() = 0;
    virtual int anyone() = 0;
    int n, k, left;
    bool verbose = false;
};

class ArrayGame : public Game {
    std::vector<int> players;
    int at = 0;
    int anyone() { return players[0]; }
    int takeOut() { at = (at + k - 1) % left; int gone = players[at]; players.erase(players.begin() + at); return gone; }

public:
    ArrayGame(int n, int k) : Game(n, k) { for (int i = 0; i < n; i++) players.push_back(i); }
};
