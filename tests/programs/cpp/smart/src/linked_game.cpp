#include "linkedgame.h"
#include <iostream>

LinkedGame::LinkedGame(int n, int k) : left(n), k(k) {
    while (n-- > 0) head = std::make_shared<Node>(Node{n, head});
}

LinkedGame& LinkedGame::operator=(const LinkedGame& other) {
    left = other.left, k = other.k, place = other.place, verbose = other.verbose;
    head = other.head;
    for (auto* link = &head; *link; link = &(*link)->next) *link = std::make_shared<Node>(**link);
    return *this;
}

int LinkedGame::playRound() {
    place = (place + k - 1) % left--;
    auto* link = &head;
    for (int i = 0; i < place; i++) link = &(*link)->next;
    int player = (*link)->player;
    *link = (*link)->next;
    if (verbose) std::cout << "Player " << player << " is removed." << std::endl;
    return player;
}

int LinkedGame::completeGame() {
    while (left > 1) playRound();
    if (verbose) std::cout << "Player " << head->player << " has survived!" << std::endl;
    return head->player;
}
