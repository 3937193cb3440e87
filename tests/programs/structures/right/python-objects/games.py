"""An object in each seat, counted from 1, and links in a dictionary."""


class Seat:
    state = "in"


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
        self.seats = [Seat() for _ in range(self.n + 1)]

    def anyone(self):
        self.at = (self.at + 1) % self.n
        while self.seats[self.at + 1].state == "out":
            self.at = (self.at + 1) % self.n
        return self.at

    def take_out(self):
        for _ in range(self.k):
            self.anyone()
        self.seats[self.at + 1].state = "out"
        return self.at


class LinkedGame(Game):
    def set_up(self):
        self.after = {player: (player + 1) % self.n for player in range(self.n)}
        self.at = self.n - 1

    def anyone(self):
        return self.after[self.at]

    def take_out(self):
        for _ in range(self.k - 1):
            self.at = self.anyone()
        gone = self.anyone()
        self.after[self.at] = self.after.pop(gone)
        return gone
