// A typed array, and removed nodes that are kept in a second list.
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
    this.out = new Uint8Array(n);
    this.at = -1;
  }

  step() {
    do this.at = (this.at + 1) % this.n;
    while (this.out[this.at]);
    return this.at;
  }

  takeOut() {
    this.out[this.step()] = 1;
    return this.at;
  }
}

class LinkedGame extends Game {
  constructor(n, k) {
    super(n, k);
    this.gone = null;
    this.before = { id: n - 1 };
    this.before.next = this.before;
    for (let id = n - 2; id >= 0; id--) this.before.next = { id, next: this.before.next };
  }

  step() {
    return (this.before = this.before.next).id;
  }

  takeOut() {
    const node = this.before.next;
    [this.before.next, node.next, this.gone] = [node.next, this.gone, node];
    return node.id;
  }
}
