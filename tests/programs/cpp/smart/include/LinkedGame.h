#include <memory>

// The nodes own each other in a line, and the count goes from its end back to its start.
class LinkedGame {
public:
    LinkedGame(int n, int k);
    LinkedGame(const LinkedGame& other) { *this = other; }
    LinkedGame& operator=(const LinkedGame& other);
    int size() { return left; }
    bool toggleVerbose() { return verbose = !verbose; }
    int playRound();
    int completeGame();

private:
    struct Node {
        int player;
        std::shared_ptr<Node> next;
    };
    std::shared_ptr<Node> head;
    int left, k, place = 0;
    bool verbose = false;
};
