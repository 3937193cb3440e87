// A right template, whose methods are defined outside it.
#include <iostream>
#include <stdexcept>

template <class T> class Wheel {
    struct Spoke {
        T item;
        Spoke* next;
    };
    Spoke* last = nullptr;
    int count = 0;
    void unlinkAfter(Spoke* before);

public:
    void append(const T& item);
    T removeFirst();
    int size() const { return count; }
    void reverse();
    void print() const;
};

template <class T> void Wheel<T>::unlinkAfter(Spoke* before) {
    Spoke* gone = before->next;
    before->next = gone->next;
    delete gone;
    if (--count == 0) last = nullptr;
}

template <class T> void Wheel<T>::append(const T& item) {
    Spoke* spoke = new Spoke{item, nullptr};
    spoke->next = count++ == 0 ? spoke : last->next;
    if (count > 1) last->next = spoke;
    last = spoke;
}

template <class T> T Wheel<T>::removeFirst() {
    if (count == 0) throw std::out_of_range("the wheel is empty");
    T item = last->next->item;
    unlinkAfter(last);
    return item;
}

template <class T> void Wheel<T>::reverse() {
    if (count == 0) return;
    T item = removeFirst();
    reverse();
    append(item);
}

template <class T> void Wheel<T>::print() const {
    const Spoke* spoke = last;
    for (int left = count; left > 0; left--) std::cout << (spoke = spoke->next)->item << ' ';
}

int main() {
    Wheel<int> wheel;
    wheel.append(1);
    wheel.append(2);
    wheel.reverse();
    wheel.print();
    return wheel.removeFirst() - wheel.size() - 1;
}
