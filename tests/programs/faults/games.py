"""The two Survivor classes, which make the mistake named in FAULT."""

FAULT = ""


class Game:
    # A mistake may keep these in the class, where the next game finds them.
    place = 0
    verbose = False

    def __init__(self, n, k):
        self.n = n
        self.k = k + 1 if FAULT == "k-plus-1" else k
        self.seat_players()

    def seat_players(self):
        first = 1 if FAULT == "from-one" else 0
        self.players = self.holder(range(first, first + self.n))
        self.place = Game.place

    def size(self):
        return len(self.players)

    def toggle_verbose(self):
        owner = Game if FAULT == "verbose-lingers" else self
        owner.verbose = not self.verbose or FAULT == "verbose-sticks"
        return self.verbose

    def play_round(self):
        assert self.k > 1 or FAULT != "needs-k-2"
        self.place = (self.place + self.k - 1) % self.size()
        player = self.players.pop(self.place)
        if FAULT == "from-first":
            self.place = 0
        elif FAULT == "keeps-index":
            Game.place = self.place
        if self.verbose or FAULT == "always-verbose":
            print(f"Player {player} is removed.")
        return player

    def complete_game(self):
        if FAULT == "c-restarts":
            self.seat_players()
        while self.size() > 1:
            self.play_round()
        if self.verbose:
            print(f"Player {self.players[0]} has survived!")
        elif FAULT == "quiet-formula":
            return self.players[0] + 1
        return self.players[0]


class Node:
    def __init__(self, player, after):
        self.player = player
        self.next = after


class Chain:
    def __init__(self, players):
        self.start, self.count = Node(None, None), len(players)
        for player in reversed(players):
            self.start.next = Node(player, self.start.next)

    def __len__(self):
        return self.count

    def __getitem__(self, place):
        return self.before(place).next.player

    def before(self, place):
        node = self.start
        for _ in range(place):
            node = node.next
        return node

    def pop(self, place):
        before = self.before(place)
        gone, before.next = before.next, before.next.next
        self.count -= 1
        return gone.player


class Seats:
    def __init__(self, players):
        self.seats = list(players)

    def left(self):
        return [player for player in self.seats if player is not None]

    def __len__(self):
        return len(self.seats) - self.seats.count(None)

    def __getitem__(self, place):
        return self.left()[place]

    def pop(self, place):
        player = self[place]
        self.seats[self.seats.index(player)] = None
        return player


class ArrayGame(Game):
    holder = Seats


class LinkedGame(Game):
    holder = Chain

    def __init__(self, n, k):
        super().__init__(n, min(k, n) if FAULT == "linked-caps-k" else k)
