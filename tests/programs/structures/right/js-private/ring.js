// The nodes are in a private field of the base class.
class Ring {
  #last = null;
  size = 0;

  add(value) {
    const node = { value };
    node.next = this.#last ? this.#last.next : node;
    this.#last = (this.#last || node).next = node;
    this.size++;
  }

  current() {
    return this.#last ? this.#last.next.value : null;
  }

  next() {
    this.#last = this.#last && this.#last.next;
  }

  remove() {
    const value = this.current();
    this.size = Math.max(this.size - 1, 0);
    if (this.size > 0) this.#last.next = this.#last.next.next;
    else this.#last = null;
    return value;
  }

  toString() {
    let node = this.#last;
    return `[${Array.from({ length: this.size }, () => (node = node.next).value)}]`;
  }
}

class CircularList extends Ring {}
