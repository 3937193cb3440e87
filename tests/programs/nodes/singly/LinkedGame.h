#include <cstdio>

struct Player {
    int id;
    Player* next;
    Player(int id) : id(id) {}
};

class LinkedGame {
    Player *current, *previous;
    int k, remaining;
    bool verbose;

public:
    LinkedGame(int n, int step) : k(step), remaining(n), verbose(false) {
        current = previous = new Player(0);
        for (int i = 1; i < n; i++) {
            previous->next = new Player(i);
            previous = previous->next;
        }
        previous->next = current;
    }
    int size() { return remaining; }
    bool toggleVerbose() { return verbose = !verbose; }
    int playRound() {
        for (int i = 1; i < k; i++) {
            previous = current;
            current = current->next;
        }
        int id = current->id;
        previous->next = current->next;
        delete current;
        current = previous->next;
        remaining--;
        if (verbose) std::printf("Player %d is removed.\n", id);
        return id;
    }
    int completeGame() {
        while (remaining > 1) playRound();
        return current->id;
    }
};
