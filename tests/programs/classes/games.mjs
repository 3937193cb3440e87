export class ArrayGame {
  constructor(n, k) {
    Object.assign(this, { players: [...Array(n).keys()], left: n, k, place: 0, verbose: false });
  }

  size() {
    return this.left;
  }

  toggleVerbose() {
    return (this.verbose = !this.verbose);
  }

  playRound() {
    this.place = (this.place + this.k - 1) % this.size();
    const player = this.players.filter((seat) => seat !== null)[this.place];
    this.players[player] = null;
    this.left--;
    if (this.verbose) console.log(`Player ${player} is removed.`);
    return player;
  }

  completeGame() {
    while (this.size() > 1) this.playRound();
    return this.players.find((seat) => seat !== null);
  }
}

export class LinkedGame extends ArrayGame {
  constructor(n, k) {
    super(0, k);
    this.left = n;
    this.last = { player: n - 1 };
    this.last.next = this.last;
    for (let player = n - 2; player >= 0; player--) this.last.next = { player, next: this.last.next };
  }

  playRound() {
    for (let count = 1; count < this.k; count++) this.last = this.last.next;
    const { player, next } = this.last.next;
    this.last.next = next;
    this.left--;
    if (this.verbose) console.log(`Player ${player} is removed.`);
    return player;
  }

  completeGame() {
    while (this.left > 1) this.playRound();
    return this.last.player;
  }
}
