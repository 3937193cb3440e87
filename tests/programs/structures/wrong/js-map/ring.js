// The values are in a map, whose keys are in the order of adding.
class CircularList {
  constructor() {
    this.values = new Map();
  }

  add(value) {
    this.values.set(Symbol(), value);
  }

  current() {
    return this.values.size ? [...this.values.values()][0] : null;
  }

  next() {
    if (this.values.size) this.add(this.remove());
  }

  remove() {
    const value = this.current();
    this.values.delete([...this.values.keys()][0]);
    return value;
  }

  toString() {
    return `[${[...this.values.values()]}]`;
  }
}
