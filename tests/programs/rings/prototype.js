// A right list in the style of old JavaScript.
function Node(value) {
  this.value = value;
  this.next = this;
}

function Ring() {
  this.last = null;
}

Ring.prototype.append = function (value) {
  this.insertAfter(this.last, value);
};

Ring.prototype.insertAfter = function (node, value) {
  var added = new Node(value);
  if (node !== null) {
    added.next = node.next;
    node.next = added;
  }
  if (node === this.last) this.last = added;
};
