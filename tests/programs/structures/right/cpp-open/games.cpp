// A large array inside the object, and a list that wraps round at its end.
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
    enum State { IN, OUT } seats[5000];
    int at = -1;
    int anyone() { do at = (at + 1) % n; while (seats[at] == OUT); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); seats[at] = OUT; return at; }

public:
    ArrayGame(int n, int k) : Game(n, k) { for (int i = 0; i < n; i++) seats[i] = IN; }
};

class LinkedGame : public Game {
    struct Node { int id; Node* next; };
    Node head{-1, nullptr};
    Node* before = &head;
    Node* following() { before = before->next ? before : &head; return before->next; }
    int anyone() { return following()->id; }
    int takeOut() {
        for (int i = 1; i < k; i++) before = following();
        Node* node = following();
        int gone = node->id;
        before->next = node->next;
        delete node;
        return gone;
    }

public:
    LinkedGame(int n, int k) : Game(n, k) { for (int id = n - 1; id >= 0; id--) head.next = new Node{id, head.next}; }
};
