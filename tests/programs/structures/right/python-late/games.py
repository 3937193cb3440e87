"""Bytes, and nodes that are made in the first round and unlinked in the round after theirs."""


class Game:
    def __init__(self, n, k):
        self.n, self.k, self.left, self.verbose, self.at = n, k, n, False, -1
        self.set_up()

    def size(self):
        return self.left

    def toggle_verbose(self):
        self.verbose = not self.verbose
        return self.verbose

    def play_round(self):
        player = self.take_out()
        self.left -= 1
        if self.verbose:
            print(f"Player {player} is removed.")
        return player

    def complete_game(self):
        while self.left > 1:
            self.play_round()
        return self.anyone()


class ArrayGame(Game):
    def set_up(self):
        self.out = bytearray(self.n)

    def anyone(self):
        self.at = (self.at + 1) % self.n
        while self.out[self.at]:
            self.at = (self.at + 1) % self.n
        return self.at

    def take_out(self):
        for _ in range(self.k):
            self.anyone()
        self.out[self.at] = 1
        return self.at


class Node:
    __slots__ = ("number", "to")


class LinkedGame(Game):
    def set_up(self):
        self.before = None

    def settle(self):
        if self.before:
            self.before.to = self.before.to.to
            return
        nodes = [Node() for _ in range(self.n)]
        for number, node in enumerate(nodes):
            node.number, node.to = number, nodes[(number + 1) % self.n]
        self.before = nodes[-1]

    def anyone(self):
        self.settle()
        return self.before.to.number

    def take_out(self):
        self.settle()
        for _ in range(self.k - 1):
            self.before = self.before.to
        return self.before.to.number
