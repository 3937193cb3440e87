class CircularList {
  #values = [];

  add(value) {
    this.#values.push(value);
  }

  current() {
    return this.#values.length ? this.#values[0] : null;
  }

  next() {
    this.#values.push(...this.#values.splice(0, 1));
  }

  remove() {
    return this.#values.length ? this.#values.shift() : null;
  }

  toString() {
    return `[${this.#values}]`;
  }
}

const demo = new CircularList();
demo.add("demo");
console.log(`${demo}`);
