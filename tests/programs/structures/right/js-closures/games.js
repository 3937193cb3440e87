// Each game keeps its players inside a function.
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
    const out = Array(n).fill(false);
    let at = -1;
    this.step = () => {
      do at = (at + 1) % n;
      while (out[at]);
      return at;
    };
    this.takeOut = () => (out[this.step()] = true) && at;
  }
}

class LinkedGame extends Game {
  constructor(n, k) {
    super(n, k);
    let before = { id: n - 1 };
    before.next = before;
    for (let id = n - 2; id >= 0; id--) before.next = { id, next: before.next };
    this.step = () => (before = before.next).id;
    this.takeOut = () => {
      const gone = before.next;
      before.next = gone.next;
      return gone.id;
    };
  }
}
