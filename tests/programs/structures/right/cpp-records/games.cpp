// Flags in a string, and records whose links are numbers from 1.
#include <cstdio>
#include <string>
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
    std::string seats;
    int at = -1;
    int anyone() { do at = (at + 1) % n; while (seats[at] == 'x'); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); seats[at] = 'x'; return at; }

public:
    ArrayGame(int n, int k) : Game(n, k), seats(n, 'o') {}
};

class LinkedGame : public Game {
    struct Seat { int id, next; };
    std::vector<Seat> seats;
    int before;
    int anyone() { return seats[seats[before].next].id; }
    int takeOut() {
        for (int i = 1; i < k; i++) before = seats[before].next;
        int gone = anyone();
        seats[before].next = seats[seats[before].next].next;
        return gone;
    }

public:
    LinkedGame(int n, int k) : Game(n, k), before(n) { for (int i = 0; i <= n; i++) seats.push_back({i - 1, i % n + 1}); }
};
