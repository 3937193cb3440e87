#include <cstdio>

struct Seat {
    int number = -1;
    Seat* next = nullptr;
};

class LinkedGame {
    Seat start;
    Seat* before;
    int k, remaining;
    bool verbose;

public:
    LinkedGame(int n, int step) : k(step), remaining(n), verbose(false) {
        before = &start;
        for (int i = 0; i < n; i++) before = before->next = new Seat{i, &start};
        before = &start;
    }
    int size() { return remaining; }
    bool toggleVerbose() { return verbose = !verbose; }
    int playRound() {
        for (int count = 1; count <= k; count++) {
            if (before->next == &start) before = &start;
            if (count < k) before = before->next;
        }
        Seat* out = before->next;
        int id = out->number;
        before->next = out->next;
        delete out;
        remaining--;
        if (verbose) std::printf("Player %d is removed.\n", id);
        return id;
    }
    int completeGame() {
        while (remaining > 1) playRound();
        return start.next->number;
    }
};
