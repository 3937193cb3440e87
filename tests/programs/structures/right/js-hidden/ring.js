// The nodes are where no field leads.
const secrets = new WeakMap();

class CircularList {
  constructor() {
    this.size = 0;
    secrets.set(this, { last: null });
  }

  add(value) {
    const node = { value };
    node.next = secrets.get(this).last ? secrets.get(this).last.next : node;
    secrets.get(this).last = (secrets.get(this).last || node).next = node;
    this.size++;
  }

  current() {
    return secrets.get(this).last ? secrets.get(this).last.next.value : null;
  }

  next() {
    secrets.get(this).last = secrets.get(this).last && secrets.get(this).last.next;
  }

  remove() {
    const value = this.current();
    this.size = Math.max(this.size - 1, 0);
    if (this.size > 0) secrets.get(this).last.next = secrets.get(this).last.next.next;
    else secrets.get(this).last = null;
    return value;
  }

  toString() {
    let node = secrets.get(this).last;
    return `[${Array.from({ length: this.size }, () => (node = node.next).value)}]`;
  }
}
