// An array behind a reference, and a singly linked list of the library.
#include <cstdio>
#include <forward_list>
#include <iterator>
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
    std::vector<int>& out;
    int at = -1;
    int anyone() { do at = (at + 1) % n; while (out[at]); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); out[at] = n - left + 1; return at; }

public:
    ArrayGame(int n, int k) : Game(n, k), out(*new std::vector<int>(n)) {}
};

class LinkedGame : public Game {
    std::forward_list<int> players;
    int place = 0;
    int anyone() { return players.front(); }
    int takeOut() {
        place = (place + k - 1) % left;
        auto before = std::next(players.before_begin(), place);
        int gone = *std::next(before);
        players.erase_after(before);
        return gone;
    }

public:
    LinkedGame(int n, int k) : Game(n, k) { for (int id = n - 1; id >= 0; id--) players.push_front(id); }
};
