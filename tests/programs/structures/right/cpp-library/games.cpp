// A vector of bits, and the library's linked list.
#include <cstdio>
#include <list>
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
    std::vector<bool> out;
    int at = -1;
    int anyone() { do at = (at + 1) % n; while (out[at]); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); out[at] = true; return at; }

public:
    ArrayGame(int n, int k) : Game(n, k), out(n) {}
};

class LinkedGame : public Game {
    std::list<int> players;
    int anyone() { return players.front(); }
    int takeOut() {
        for (int i = 1; i < k; i++) players.splice(players.end(), players, players.begin());
        int gone = players.front();
        players.pop_front();
        return gone;
    }

public:
    LinkedGame(int n, int k) : Game(n, k) { for (int i = 0; i < n; i++) players.push_back(i); }
};
