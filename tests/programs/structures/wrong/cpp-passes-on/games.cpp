// ArrayGame leaves its work to a linked list.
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

class Ring : public Game {
    struct Node { int id; bool isOut; Node* next; };
    Node* at;
    int anyone() { do at = at->next; while (at->isOut); return at->id; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); at->isOut = true; return at->id; }

public:
    Ring(int n, int k) : Game(n, k), at(new Node{n - 1, false, nullptr}) {
        at->next = at;
        for (int id = n - 2; id >= 0; id--) at->next = new Node{id, false, at->next};
    }
};

class ArrayGame : public Game {
    Ring ring;
    int anyone() { return ring.completeGame(); }
    int takeOut() { return ring.playRound(); }

public:
    ArrayGame(int n, int k) : Game(n, k), ring(n, k) {}
};
