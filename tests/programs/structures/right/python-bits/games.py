"""The bits of one number, and a deque."""

from collections import deque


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
        self.out = 0

    def anyone(self):
        self.at = (self.at + 1) % self.n
        while self.out >> self.at & 1:
            self.at = (self.at + 1) % self.n
        return self.at

    def take_out(self):
        for _ in range(self.k):
            self.anyone()
        self.out |= 1 << self.at
        return self.at


class LinkedGame(Game):
    def set_up(self):
        self.players = deque(range(self.n))

    def anyone(self):
        return self.players[0]

    def take_out(self):
        self.players.rotate(1 - self.k)
        return self.players.popleft()
