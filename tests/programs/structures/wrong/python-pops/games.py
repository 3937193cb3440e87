"""The players of LinkedGame are in a list."""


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


class LinkedGame(Game):
    def set_up(self):
        self.players, self.at = list(range(self.n)), 0

    def anyone(self):
        return self.players[0]

    def take_out(self):
        self.at = (self.at + self.k - 1) % self.left
        return self.players.pop(self.at)
