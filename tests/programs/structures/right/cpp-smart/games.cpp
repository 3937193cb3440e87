// Packed bits and a ring, both behind smart pointers.
#include <cstdio>
#include <memory>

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
    std::unique_ptr<unsigned char[]> bits;
    int at = -1;
    int anyone() { do at = (at + 1) % n; while (bits[at / 8] & 128 >> at % 8); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); bits[at / 8] |= 128 >> at % 8; return at; }

public:
    ArrayGame(int n, int k) : Game(n, k), bits(new unsigned char[n / 8 + 1]()) {}
};

class LinkedGame : public Game {
    struct Node { int id; std::shared_ptr<Node> next; };
    std::shared_ptr<Node> before = std::make_shared<Node>();
    int anyone() { return before->next->id; }
    int takeOut() {
        for (int i = 1; i < k; i++) before = before->next;
        int gone = anyone();
        before->next = before->next->next;
        return gone;
    }

public:
    LinkedGame(int n, int k) : Game(n, k) {
        *before = {n - 1, before};
        for (int id = n - 2; id >= 0; id--) before->next = std::make_shared<Node>(Node{id, before->next});
    }
};
