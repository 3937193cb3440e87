export class ArrayGame {
  constructor(n, k) {
    Object.assign(this, { players: [...Array(n).keys()], k, place: 0, verbose: false });
  }

  size() {
    return this.players.length;
  }

  toggleVerbose() {
    return (this.verbose = !this.verbose);
  }

  playRound() {
    this.place = (this.place + this.k - 1) % this.size();
    const [player] = this.players.splice(this.place, 1);
    if (this.verbose) console.log(`Player ${player} is removed.`);
    return player;
  }

  completeGame() {
    while (this.size() > 1) this.playRound();
    return this.players[0];
  }
}

export class LinkedGame extends ArrayGame {}
