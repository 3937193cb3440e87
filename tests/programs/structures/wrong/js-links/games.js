// The array of ArrayGame holds the links of a linked list.
class Game {
  constructor(n, k) {
    Object.assign(this, { n, k, left: n, verbose: false });
  }

  size() {
    return this.left;
  }

  toggleVerbose() {
    return (this.verbose = !this.verbose);
  }

  playRound() {
    for (let count = 1; count < this.k; count++) this.step();
    const player = this.takeOut();
    this.left--;
    if (this.verbose) console.log(`Player ${player} is removed.`);
    return player;
  }

  completeGame() {
    while (this.left > 1) this.playRound();
    return this.step();
  }
}

class ArrayGame extends Game {
  constructor(n, k) {
    super(n, k);
    this.next = Array.from({ length: n }, (_, seat) => (seat + 1) % n);
    this.at = n - 1;
  }

  step() {
    return (this.at = this.next[this.at]);
  }

  takeOut() {
    const gone = this.next[this.at];
    this.next[this.at] = this.next[gone];
    return gone;
  }
}
