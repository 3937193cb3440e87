// An array from calloc, and nodes that all lie in one array.
#include <cstdio>
#include <cstdlib>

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
    char* out;
    int at = -1;
    int anyone() { do at = (at + 1) % n; while (out[at]); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); out[at] = 1; return at; }

public:
    ArrayGame(int n, int k) : Game(n, k), out(static_cast<char*>(std::calloc(n, 1))) {}
};

class LinkedGame : public Game {
    struct Node { Node* next; };
    Node *pool, *before;
    int anyone() { return before->next - pool; }
    int takeOut() {
        for (int i = 1; i < k; i++) before = before->next;
        int gone = anyone();
        before->next = before->next->next;
        return gone;
    }

public:
    LinkedGame(int n, int k) : Game(n, k), pool(new Node[n]), before(pool + n - 1) {
        for (int i = 0; i < n; i++) pool[i].next = pool + (i + 1) % n;
    }
};
