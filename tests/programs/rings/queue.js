// A ring with a sentinel.
class RingQueue {
  #start = { value: "start" };

  constructor() {
    this.#start.next = this.#start;
  }

  enqueue(value) {
    let last = this.#start;
    while (last.next !== this.#start) last = last.next;
    last.next = { value, next: this.#start };
  }

  dequeue() {
    if (this.#start.next === this.#start) throw new RangeError("the queue is empty");
    this.#start.next = this.#start.next.next;
  }

  toArray() {
    const values = [];
    for (let node = this.#start.next; node !== this.#start; node = node.next) values.push(node.value);
    return values;
  }
}
