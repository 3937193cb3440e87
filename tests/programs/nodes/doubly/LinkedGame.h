#include <cstdio>

template <class T> struct Node {
    T data;
    Node *next, *prev;
};

class LinkedGame {
    Node<int>* cursor;
    int k, remaining;
    bool verbose;

public:
    LinkedGame(int n, int step) : k(step), remaining(n), verbose(false) {
        cursor = new Node<int>{0, nullptr, nullptr};
        cursor->next = cursor->prev = cursor;
        for (int i = 1; i < n; i++) {
            Node<int>* node = new Node<int>{i, cursor, cursor->prev};
            cursor->prev->next = node;
            cursor->prev = node;
        }
    }
    int size() { return remaining; }
    bool toggleVerbose() { return verbose = !verbose; }
    int playRound() {
        for (int i = 0; i < k - 1; i++) cursor = cursor->next;
        Node<int>* out = cursor;
        int id = out->data;
        out->prev->next = out->next;
        out->next->prev = out->prev;
        cursor = out->next;
        delete out;
        remaining--;
        if (verbose) std::printf("Player %d is removed.\n", id);
        return id;
    }
    int completeGame() {
        while (remaining > 1) playRound();
        return cursor->data;
    }
};
