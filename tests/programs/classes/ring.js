class CircularList {
  #last = null;

  add(value) {
    const node = { value };
    node.next = this.#last ? this.#last.next : node;
    this.#last = (this.#last || node).next = node;
  }

  current() {
    return this.#last ? this.#last.next.value : null;
  }

  next() {
    this.#last = this.#last && this.#last.next;
  }

  remove() {
    const value = this.current();
    if (this.#last && this.#last.next !== this.#last) this.#last.next = this.#last.next.next;
    else this.#last = null;
    return value;
  }

  toString() {
    const values = [];
    for (let node = this.#last; node && !(values.length && node === this.#last); ) {
      values.push((node = node.next).value);
    }
    return `[${values}]`;
  }
}

const demo = new CircularList();
demo.add("demo");
console.log(`${demo}`);
