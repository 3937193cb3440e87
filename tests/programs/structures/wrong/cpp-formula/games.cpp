// Both classes work out each answer from N and K.
#include <cstdio>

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
    int leaver(int round) { int seat = (k - 1) % (n - round); for (int size = n - round + 1; size <= n; size++) seat = (seat + k) % size; return seat; }
    int anyone() { return leaver(n - 1); }
    int takeOut() { return leaver(n - left); }

public:
    ArrayGame(int n, int k) : Game(n, k) {}
};

class LinkedGame : public Game {
    int leaver(int round) { int seat = (k - 1) % (n - round); for (int size = n - round + 1; size <= n; size++) seat = (seat + k) % size; return seat; }
    int anyone() { return leaver(n - 1); }
    int takeOut() { return leaver(n - left); }

public:
    LinkedGame(int n, int k) : Game(n, k) {}
};
